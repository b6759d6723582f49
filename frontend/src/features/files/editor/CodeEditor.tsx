import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { LanguageDescription } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { searchKeymap } from "@codemirror/search";
import { type ChangeSet, EditorState, StateEffect, type Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import { baseName } from "../paths";
import { useText } from "./text";
import { editorTheme } from "./theme";

interface Props {
  path: string;
  /** Read when the editor starts. To show another text, give the component another key. */
  document: Text;
  readOnly: boolean;
  onEdit: (changes: ChangeSet) => void;
  onSave: () => void;
}

export function CodeEditor({ path, document, readOnly, onEdit, onSave }: Props) {
  const text = useText();
  const parent = useRef<HTMLDivElement>(null);
  const edited = useEffectEvent(onEdit);
  const save = useEffectEvent(() => {
    onSave();
    return true;
  });
  const currentDocument = useEffectEvent(() => document);

  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: currentDocument(),
      extensions: [
        editorTheme,
        lineNumbers(),
        highlightSpecialChars(),
        history(),
        keymap.of([{ key: "Mod-s", run: () => save() }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorState.readOnly.of(readOnly),
        EditorState.phrases.of(text.searchPanel),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": text.contentOf(path), tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, changes }) => {
          if (docChanged) edited(changes);
        }),
      ],
    });
    // Editing works without highlighting, so a grammar that fails to load is let go.
    LanguageDescription.matchFilename(languages, baseName(path))
      ?.load()
      .then((language) => view.dispatch({ effects: StateEffect.appendConfig.of(language) }), console.error);
    return () => view.destroy();
  }, [path, readOnly, text]);

  return <div ref={parent} className="min-h-0 flex-1 bg-surface text-base sm:text-[0.8125rem]" />;
}
