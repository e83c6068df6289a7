// The queues behind the timers. They use no array and no built-in, since a program may replace any method.

/** An item's place in a chain. */
export interface Link<T> {
  item: T;
  previous: Link<T> | undefined;
  next: Link<T> | undefined;
}

/** Items in the order in which they came. Any of them can leave at once. */
export class Chain<T> {
  first: Link<T> | undefined;
  #last: Link<T> | undefined;

  add(item: T): Link<T> {
    const link: Link<T> = { item, previous: this.#last, next: undefined };
    if (this.#last) this.#last.next = link;
    else this.first = link;
    this.#last = link;
    return link;
  }

  remove({ previous, next }: Link<T>): void {
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
  }
}

/** A leftist heap, whose root has the least `due`, and of those the least `order`. */
export interface Heap<T> {
  item: T;
  due: number;
  order: number;
  left: Heap<T> | undefined;
  right: Heap<T> | undefined;
  /** The length of the path to the right, which is kept the shortest. */
  rank: number;
}

export function withItem<T>(heap: Heap<T> | undefined, item: T, due: number, order: number) {
  return merge(heap, { item, due, order, left: undefined, right: undefined, rank: 1 });
}

export function withoutRoot<T>(heap: Heap<T>) {
  return merge(heap.left, heap.right);
}

function merge<T>(a: Heap<T> | undefined, b: Heap<T> | undefined): Heap<T> | undefined {
  if (!a || !b) return a ?? b;
  if ((a.due - b.due || a.order - b.order) > 0) return merge(b, a);
  const merged = merge(a.right, b) as Heap<T>;
  if (a.left && a.left.rank >= merged.rank) a.right = merged;
  else {
    a.right = a.left;
    a.left = merged;
  }
  a.rank = (a.right?.rank ?? 0) + 1;
  return a;
}
