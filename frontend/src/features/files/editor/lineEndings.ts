// The editor works on lines, without a byte-order mark. This file takes a text apart into
// that form and puts it together again, so that whatever was not edited keeps its bytes.
import { type ChangeSet, Text } from "@codemirror/state";

const lineBreak = /\r\n?|\n/g;
const bom = "\uFEFF";

export function toDocument(source: string): Text {
  return Text.of(source.slice(source.startsWith(bom) ? 1 : 0).split(lineBreak));
}

/** Applies edits that were made to `toDocument(source)`. New lines get the file's commonest ending. */
export function applyEdits(source: string, edits: ChangeSet): string {
  const document = toDocument(source);
  const endings = source.match(lineBreak) ?? [];
  const usual = commonest(endings);
  const kept = (from: number, to: number) => {
    let line = document.lineAt(from).number - 1;
    return document.sliceString(from, to).replace(/\n/g, () => endings[line++] ?? usual);
  };

  let result = source.startsWith(bom) ? bom : "";
  let position = 0;
  edits.iterChanges((from, to, _newFrom, _newTo, inserted) => {
    result += kept(position, from) + inserted.sliceString(0, inserted.length, usual);
    position = to;
  });
  return result + kept(position, document.length);
}

function commonest(endings: string[]): string {
  const count = (ending: string) => endings.filter((other) => other === ending).length;
  return ["\n", "\r\n", "\r"].reduce((best, ending) => (count(ending) > count(best) ? ending : best));
}
