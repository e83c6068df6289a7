// Generated from the Rust types by `cargo test generated`. Change those, and not this file.

/**
 * A file that is the solution of an exercise.
 */
export type Answerable = {
/**
 * Its path from DIR, which an answer is kept under.
 */
file: string,
/**
 * Changes with the file, since an older answer may no longer fit the code around it.
 */
version: number, exports: Array<string>,
/**
 * The exercise, from this page.
 */
url: string,
/**
 * The title of the exercise's lesson.
 */
title: string, };

/**
 * A program with all that it needs.
 */
export type Artifact = { entry: Module,
/**
 * The programs that it goes on from, first to last. Each runs in a scope nested in the one before.
 */
earlier: Array<Module>,
/**
 * The files that they import. Each comes after the ones that it imports. There are no cycles.
 */
modules: Array<Module>, packages: Array<Package>, data: DataFiles | null,
/**
 * Only a web program has one, and only a browser can run that.
 */
page?: WebPage, };

/**
 * Asks for a run in which the runtime watches for what engines do differently. It says which way to bend the
 * results of approximate maths.
 */
export type Bend = "up" | "down";

export type Blanks = {
/**
 * In UTF-16 units, as JavaScript counts.
 */
gaps: Array<[number, number]>, decoys: Array<string>, };

export type BlockData = {
/**
 * The program as written, then as each of its try-it edits leaves it.
 */
versions: [Version, ...Version[]], } & ({ "kind": "run", blanks: Blanks | null, } | { "kind": "exercise", tests: Tests, output: string | null, mistakes: Array<Mistake>, } | { "kind": "bot", rival: Rival, } | { "kind": "still" } | { "kind": "play" } | { "kind": "widget" });

/**
 * What the page answers.
 */
export type BrowserReply = "flooded" | { parts: Array<Part>, is_steady: boolean, };

/**
 * A line to the driver, which hands it to the page.
 */
export type BrowserRequest = {
/**
 * A web program, or else a widget to mount.
 */
job: Job,
/**
 * Whether one run will do, with no others to find what its output depends on.
 */
is_once: boolean,
/**
 * Its packages' units and its files, apart from those that the page has already.
 */
units: { [key in string]: string }, };

/**
 * What one run may take.
 */
export type Budget = {
/**
 * Of processor time.
 */
seconds: number, memory_mb: number, output_mb: number, };

/**
 * What `Math.random` and the clock do.
 */
export type Chance = "forbidden" | "free" | number;

/**
 * A line of the contents.
 */
export type ContentsRow = { depth: number, title: string,
/**
 * From the top of the site. A unit's name and a label have none.
 */
url?: string,
/**
 * What its progress is kept under, if that is not its URL.
 */
key?: string, unit?: boolean, };

/**
 * The files that a program may `fetch`.
 */
export type DataFiles = {
/**
 * The path from which their addresses resolve.
 */
home: string,
/**
 * The text at each path. None for a file that the program names and the course does not have.
 */
files: { [key in string]: string | null }, };

/**
 * A question put to a reference, and the reply.
 */
export type Exchange = {
/**
 * `{"ok":…}` or `{"error":"…"}`.
 */
reply: string, call: string,
/**
 * JSON text.
 */
args: string, };

/**
 * What stopped a part of a run.
 */
export type Failure = { kind: FailureKind,
/**
 * For an uncaught error, its line as the checker compares it: without a message that the engine worded.
 */
text: string,
/**
 * The same in full, for people.
 */
detail: string,
/**
 * Innermost first.
 */
frames: Array<Frame>, };

/**
 * The ways in which a run stops early.
 */
export type FailureKind = "uncaught" | "chance" | "unsteady" | "unavailable" | "input" | "earlier" | "stuck" | "misuse";

/**
 * What the tree of one piece of code shows.
 */
export type Features = {
/**
 * The variables and properties that it names, each with a space before and after it. A regular expression
 * counts as `RegExp`, an async function as `async`, and a call such as `map.keys()` as `iterator()`
 * unless a loop uses it up on the spot.
 */
names: string,
/**
 * What it does that engines do differently, and that leaves no trace while it runs.
 */
doubts: Array<string>, rewrites: Rewrites, };

/**
 * A line in the module that has this path.
 */
export type Frame = { path: string, line: number, };

/**
 * The place where a module imports another. Offsets count UTF-16 units, as JavaScript does.
 */
export type Import = { start: number, end: number,
/**
 * The path of the module that it leads to.
 */
path: string,
/**
 * Whether the place is a whole `import()` call. Otherwise it is the string in a declaration, and its attributes.
 */
is_dynamic: boolean,
/**
 * The exports that it takes. None if it may take any.
 */
names: Array<string> | null, };

/**
 * A program, and all that is asked of it.
 */
export type Job = { artifact: Artifact, probes: Array<Probe>, chance: Chance,
/**
 * Whether the program is meant to end in an uncaught error.
 */
throws: boolean,
/**
 * Whether nothing that it prints is compared, so that it may use what no seed pins.
 */
varies: boolean,
/**
 * The answers to its dialogs, one on each line.
 */
input: string | null, budget: Budget,
/**
 * The same for each of the artifact's earlier parts.
 */
earlier: Array<Stage>,
/**
 * Unless it is 0, it moves the dice and the clock for code whose chance no seed of the author's pins: a package as it
 * loads, and an earlier part that varies. An output that then changes depends on that chance.
 */
shift: number, };

/**
 * What to tell a learner whose answer fails as a `js wrong` block does.
 */
export type Mistake = { title: string, symptoms: Symptoms, };

/**
 * One piece of JavaScript, with its imports resolved.
 */
export type Module = {
/**
 * With `/` between its parts, from a folder that holds the whole artifact.
 */
path: string, code: string,
/**
 * For each line of `code`, its line in the source. Empty if they are the same.
 */
lines: Array<number>,
/**
 * Whether it is strict and may `await`. If not, it runs as a script in a function of its own.
 */
is_module: boolean, imports: Array<Import>,
/**
 * The page leaves these out, and prepares for every feature.
 */
features?: Features, };

/**
 * A module, without what its file has already.
 */
export type ModuleData = { path: string,
/**
 * An index into `sources`, if its code is not its file's text.
 */
code?: number, lines?: Array<number>, imports?: Array<Import>, is_module: boolean, };

/**
 * Where the lesson of an old address now is.
 */
export type Move = {
/**
 * Its address, which drafts are kept under.
 */
lesson: string,
/**
 * What its progress is kept under.
 */
key: string,
/**
 * From the top of the site.
 */
url: string, };

/**
 * How Node runs a job.
 */
export type NodeMode = { "realm": Bend | null } | "own-console" | "own-timers";

/**
 * A line to Node.
 */
export type NodeRequest = "version" | { "run": { mode: NodeMode, job: Job, } };

/**
 * What the page shows at a line of a program's own code.
 */
export type Note = {
/**
 * The file that it is in, if that is another part of a web program.
 */
file?: string,
/**
 * Counted from 1.
 */
line: number, kind: NoteKind, text: string, };

export type NoteKind = "claimed" | "broken" | "mistyped";

/**
 * What a run noticed about itself.
 */
export type Observations = {
/**
 * What it used that engines do differently.
 */
doubts: Array<string>,
/**
 * Whether the watch bent a result of approximate maths.
 */
bent: boolean,
/**
 * Whether the watch tried a sort's comparator on more pairs.
 */
compared: boolean,
/**
 * Whether it met something that Node's watch cannot judge as the witness would.
 */
unwatchable: boolean,
/**
 * Whether it took QuickJS more than `LONG_STEPS`.
 */
long: boolean, };

/**
 * A run that reached its end, or an error of its own.
 */
export type Outcome = {
/**
 * The program's, and then each probe's. No probe runs after a program that fails unexpectedly.
 */
parts: Array<Part>,
/**
 * The same for each earlier part of the program that started.
 */
earlier: Array<Array<Part>>, seen: Observations, };

/**
 * What one import of a package leads to. An engine gets the code of a unit only when it asks for it.
 */
export type Package = {
/**
 * The variables and properties that its units name, as in `Features`.
 */
names: string,
/**
 * A hash of their files.
 */
digest: string, };

export type PackageData = {
/**
 * The path that each specifier leads to.
 */
paths: { [key in string]: string },
/**
 * The addresses of the scripts that have their units.
 */
scripts: Array<string>,
/**
 * The names of those that have no `exports` field.
 */
unmapped: Array<string>, };

/**
 * All that the page's script reads.
 */
export type PageData = {
/**
 * The address of the lesson that is shown, which its drafts are kept under.
 */
lesson: string, key: string, entries: Array<string>,
/**
 * The script with the contents of its course, from the top of the site.
 */
contents: string | null,
/**
 * The URL from there and the title of the page after it.
 */
next: [string, string] | null, maxOutput: number, relay?: string,
/**
 * Each text once, however many programs share it.
 */
sources: Array<string>, blocks: Array<BlockData>,
/**
 * For the address of each package's script: what tells apart the versions of it that this page can work with.
 */
scripts: { [key in string]: number }, answerables?: { [key in string]: Answerable }, };

/**
 * What the program did, or one probe.
 */
export type Part = { output: string, failure: Failure | null,
/**
 * What a probe gave back.
 */
result: unknown,
/**
 * What a probe asked of references, in order.
 */
questions: Array<Question>,
/**
 * Whether the run had used `Math.random` or the clock by the end of this part.
 */
used_chance: boolean,
/**
 * None unless a statement with a claim has run.
 */
trace: Trace | null, };

/**
 * Code that runs after the program and its timers, in a scope nested inside it.
 */
export type Probe = { kind: ProbeKind, module: Module,
/**
 * JSON for it to read.
 */
input: string | null, };

/**
 * How a probe is run. `site/engines/probes.ts` says what each gives back.
 */
export type ProbeKind = "reference" | "value" | "replay" | "parity" | "tests" | "play";

/**
 * `reference(call, args)`
 */
export type Question = { call: string,
/**
 * JSON text.
 */
args: string, };

/**
 * Text that takes the place of other text. Offsets count UTF-16 units.
 */
export type Rewrite = { start: number, end: number, text: string, };

/**
 * The changes to one piece of code, outer ones first.
 */
export type Rewrites = {
/**
 * For `**`, and for `throw` of a value that may not know where it was made.
 */
operators: Array<Rewrite>,
/**
 * For what a `try` catches.
 */
catches: Array<Rewrite>, };

/**
 * The opponent of a bot, and their games.
 */
export type Rival = {
/**
 * Its file name without the extension.
 */
name: string, code: string,
/**
 * The seed of the first game. Each later one has the next.
 */
seed: number, games: number, };

/**
 * A member of a room. The host's ID is 0, and no ID is given twice.
 */
export type RoomMember = { id: number,
/**
 * May be empty.
 */
name: string,
/**
 * Whether its connection is down.
 */
away: boolean, };

/**
 * What the relay tells a browser.
 */
export type RoomNews = { "type": "welcome", code: string, id: number, key: string, } | { "type": "members", members: Array<RoomMember>, } | { "type": "beat" } | { "type": "refused", reason: RoomRefusal, };

/**
 * Why a browser is not let into a room, or is no longer in one.
 */
export type RoomRefusal = "no_room" | "other_game" | "room_full" | "relay_full" | "too_many_attempts" | "too_large" | "too_fast" | "bad_name" | "bad_message" | "seat_lost" | "host_left" | "idle";

/**
 * What a browser asks of the relay. Its first frame is one of the first three.
 */
export type RoomRequest = { "type": "open", game: string, name: string, } | { "type": "join", game: string, name: string, code: string, } | { "type": "resume", code: string, key: string, } | { "type": "rename", name: string, };

export type Script = {
/**
 * As its element has it.
 */
text: string,
/**
 * Its lines are those of the HTML.
 */
module: Module, };

/**
 * An output as a page shows it.
 */
export type Shown = { text: string, standing: Trust, badge: string, };

/**
 * One run of a site: its number, the start and the end of its prints, whether it shows a string (if that is
 * known), and a text. For a
 * statement, that text is its value. For a call that prints, it is the label before its last argument.
 */
export type Sighting = [number, number, number, boolean | null, string | null];

/**
 * How an earlier part of a program is run.
 */
export type Stage = { probes: Array<Probe>, chance: Chance, throws: boolean, varies: boolean, input: string | null, };

/**
 * How an answer to an exercise fails.
 */
export type Symptoms = { "kind": "endless" } | { "kind": "throws",
/**
 * Its `Uncaught` line.
 */
error: string, } | { "kind": "fails",
/**
 * For each test, its message if it failed.
 */
tests: Array<string | null>,
/**
 * What it printed, if it had to print something else.
 */
printed: string | null, };

/**
 * One test of an exercise.
 */
export type TestResult = { name: string, status: TestStatus,
/**
 * Why it failed.
 */
message?: string,
/**
 * The call into the answer that led to that, such as `double(2) → 3`.
 */
call?: string, frames?: Array<Frame>, };

export type TestStatus = "passed" | "failed" | "unrecorded";

/**
 * An exercise's tests, with what the reference told them at build time.
 */
export type Tests = { code: string, answers: Array<Exchange>, };

/**
 * What the statements with claims did. `site/runtime/ledger.ts` keeps it.
 */
export type Trace = {
/**
 * All that the program printed, print by print.
 */
prints: Array<string>,
/**
 * The first run of each site, and each later one that printed, in the order in which they ended.
 */
runs: Array<Sighting>,
/**
 * The sites that threw or still wait, each with the index of its first print.
 */
unfinished: Array<[number, number]>, };

/**
 * How far an output can be trusted to come again.
 */
export type Trust = "verified" | "engine-defined" | "sample" | "unchecked";

/**
 * One state of a program's code. `artifactOf` in `site/page/data.ts` puts its artifact together again.
 */
export type Version = {
/**
 * Its imports and data by path; then `setup`, if it has any; then any `html` and `css`, `main`, and any
 * `input`. Each has an index into `sources`.
 */
files: Array<[string, number]>,
/**
 * The modules of its artifact, with `main` last.
 */
modules: Array<ModuleData>,
/**
 * Where its imports resolve from.
 */
path: string, language: string,
/**
 * The index of the block that it goes on from.
 */
after?: number, packages?: PackageData,
/**
 * The paths of the files that it may fetch.
 */
data?: Array<string>, page?: WebData, throws: boolean, seed?: number, seconds: number, output?: Shown, notes?: Array<Note>, };

/**
 * The page of a web program, without its HTML and CSS.
 */
export type WebData = {
/**
 * For each script in its HTML: its text, as an index into `sources`, and its module.
 */
scripts: Array<[number, ModuleData]>, actions: string | null, files: Record<string, string>, };

/**
 * The page that an artifact's entry runs in.
 */
export type WebPage = { html: string, css: string,
/**
 * The scripts that stand in its HTML.
 */
scripts: Array<Script>, actions: Module | null,
/**
 * The path from which its addresses resolve.
 */
home: string,
/**
 * The id of each image or other file that it names, by path.
 */
files: Record<string, string>, };
