import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { LanguageDescription } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { searchKeymap } from "@codemirror/search";
import { type ChangeSet, EditorState, StateEffect, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import { styleNonce } from "@/styles/nonce";
import { baseName } from "../paths";
import { useText } from "./text";
import { editorTheme } from "./theme";

interface Props {
  path: string;
  /** Read when the editor starts. To show another text, give the component another key. */
  document: Text;
  readOnly: boolean;
  /** The line to show and mark. */
  line?: number;
  onEdit: (changes: ChangeSet) => void;
  onSave: () => void;
}

function goTo(view: EditorView, line: number) {
  const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
  view.dispatch({
    selection: { anchor: from },
    effects: [
      StateEffect.appendConfig.of(highlightActiveLine()),
      EditorView.scrollIntoView(from, { y: "center" }),
    ],
  });
}

export function CodeEditor({ path, document, readOnly, line, onEdit, onSave }: Props) {
  const text = useText();
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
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
        EditorView.cspNonce.of(styleNonce),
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
    editor.current = view;
    // Editing works without highlighting, so a grammar that fails to load is let go.
    LanguageDescription.matchFilename(languages, baseName(path))
      ?.load()
      .then((language) => view.dispatch({ effects: StateEffect.appendConfig.of(language) }), console.error);
    return () => view.destroy();
  }, [path, readOnly, text]);

  useEffect(() => {
    if (editor.current && line) goTo(editor.current, line);
  }, [line, path, readOnly, text]);

  return <div ref={parent} className="min-h-0 flex-1 bg-surface text-base sm:text-[0.8125rem]" />;
}
