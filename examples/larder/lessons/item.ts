export interface Item {
  name: string;
  shelf: string;
  cents: number;
  count: number;
}

export const worth = (item: Item): number => item.cents * item.count;
