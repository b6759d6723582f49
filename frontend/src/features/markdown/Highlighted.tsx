import { LanguageDescription } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { skipToken, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";

const mostCharacters = 30_000;

/** Code in the editor's grammars, each of which loads when it is first needed. Until then it is plain. */
export function Highlighted({ source, language }: { source: string; language: string }) {
  const described =
    LanguageDescription.matchLanguageName(languages, language, false) ??
    LanguageDescription.matchFilename(languages, `file.${language}`);
  const { data: support } = useQuery({
    queryKey: ["grammar", described?.name],
    queryFn: described ? () => described.load() : skipToken,
    staleTime: "static",
    structuralSharing: false,
  });
  if (!support || source.length > mostCharacters) return source;
  const pieces: ReactNode[] = [];
  highlightCode(
    source,
    support.language.parser.parse(source),
    classHighlighter,
    (piece, classes) =>
      pieces.push(
        classes ? (
          <span key={pieces.length} className={classes}>
            {piece}
          </span>
        ) : (
          piece
        ),
      ),
    () => pieces.push("\n"),
  );
  return pieces;
}
