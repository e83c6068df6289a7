import { createInterface } from "node:readline";

const calls = {
  shipping: ({ total }) => (total < 50 ? 5 : 0),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { call, args } = JSON.parse(line);
  const answer = call in calls ? { ok: calls[call](args) } : { error: `there is no call ${call}` };
  console.log(JSON.stringify(answer));
}
