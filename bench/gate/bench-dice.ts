import { sortBy } from "es-toolkit";
import { Dice } from "@/lib/sample/story/dice";

export class BenchDice extends Dice {
  /** Both ends included. */
  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  /** Now and then one of the `rare` values, such as those on either side of a limit. */
  mostly<Value>(usual: Value, ...rare: Value[]): Value {
    return this.roll() < 0.06 ? this.pick(rare) : usual;
  }

  several<Item>(most: number, make: () => Item): Item[] {
    return Array.from({ length: this.between(1, most) }, make);
  }

  shuffle<Item>(items: Item[]): Item[] {
    const drawn = items.map((item) => ({ item, place: this.roll() }));
    return sortBy(drawn, ["place"]).map(({ item }) => item);
  }
}
