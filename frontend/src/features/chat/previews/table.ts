import Papa from "papaparse";

const mostRows = 200;
const mostColumns = 50;

/** The first rows of a table, whatever separates its cells. */
export function tableOf(source: string): { rows: string[][]; cut: boolean } {
  const { data } = Papa.parse<string[]>(source, { preview: mostRows + 1, skipEmptyLines: true });
  return {
    rows: data.slice(0, mostRows).map((row) => row.slice(0, mostColumns)),
    cut: data.length > mostRows || data.some((row) => row.length > mostColumns),
  };
}
