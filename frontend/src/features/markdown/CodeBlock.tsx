import { CodeXml } from "lucide-react";
import { createContext, lazy, memo, type ReactNode, Suspense, use, useState } from "react";
import { IconButton } from "@/components/Button";
import { CopyButton } from "@/components/CopyButton";
import { Fallback } from "@/components/Fallback";
import { useText } from "./text";

const Highlighted = lazy(async () => ({ default: (await import("./Highlighted")).Highlighted }));
const Diagram = lazy(async () => ({ default: (await import("./Diagram")).Diagram }));
const Maths = lazy(async () => ({ default: (await import("./Maths")).Maths }));

/** Whether the text is still being written. Half a diagram is a mistake, so none is drawn until then. */
export const Streaming = createContext(false);

/** Shows `plain` while the code for its children loads, and if that fails. */
function Enhanced({ plain, children }: { plain: ReactNode; children: ReactNode }) {
  return (
    <Fallback to={plain}>
      <Suspense fallback={plain}>{children}</Suspense>
    </Fallback>
  );
}

export function Formula({ source, block }: { source: string; block?: boolean }) {
  return (
    <Enhanced plain={source}>
      <Maths source={source} block={block} />
    </Enhanced>
  );
}

export const CodeBlock = memo(function CodeBlock({ source, language }: { source: string; language: string }) {
  const text = useText();
  const drawable = !use(Streaming) && language === "mermaid";
  const [asSource, setAsSource] = useState(false);
  const code = (
    <pre tabIndex={0} className="overflow-x-auto rounded-b-xl px-4 py-3 text-[0.8125rem] leading-6">
      <code>
        {language && language !== "mermaid" ? (
          <Enhanced plain={source}>
            <Highlighted source={source} language={language} />
          </Enhanced>
        ) : (
          source
        )}
      </code>
    </pre>
  );
  return (
    <div className="rounded-xl border bg-sunken">
      <div className="flex items-center border-b py-0.5 pr-1 pl-4 text-xs text-muted">
        <span className="flex-1 truncate">{language}</span>
        {drawable && (
          <IconButton
            icon={CodeXml}
            label={text.source}
            aria-pressed={asSource}
            className="aria-pressed:text-accent"
            onClick={() => setAsSource(!asSource)}
          />
        )}
        <CopyButton value={source} />
      </div>
      {drawable && !asSource ? (
        <Enhanced plain={code}>
          <Diagram source={source}>{code}</Diagram>
        </Enhanced>
      ) : (
        code
      )}
    </div>
  );
});
