interface Named {
  label: string;
  /** Other words that find it. */
  also?: string;
}

// NFKC makes the full-width letters of an input method plain.
const plain = (text: string) => text.normalize("NFKC").toLowerCase();

/** Those that have every word of the query. One whose label starts with it comes first, then one whose label has it. */
export function matching<Item extends Named>(items: Item[], query: string): Item[] {
  const sought = plain(query).trim();
  const words = sought.split(/\s+/);
  const rank = ({ label }: Item) =>
    Number(plain(label).startsWith(sought)) + Number(plain(label).includes(sought));
  return items
    .filter(({ label, also = "" }) => words.every((word) => plain(`${label} ${also}`).includes(word)))
    .sort((a, b) => rank(b) - rank(a));
}
