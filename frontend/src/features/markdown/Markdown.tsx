import { useQuery } from "@tanstack/react-query";
import { ImageOff } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import ReactMarkdown, { type Components, type ExtraProps, type Options } from "react-markdown";
import remarkCjkFriendly from "remark-cjk-friendly";
import remarkGfm from "remark-gfm";
import { Fallback } from "@/components/Fallback";
import { FileLink } from "@/features/files/FileLink";
import { Picture } from "@/features/files/Picture";
import { CodeBlock, Formula, Streaming } from "./CodeBlock";
import { destinationOf } from "./links";
import { spacedLinks } from "./spacedLinks";

// A single tilde is far more often a range, as in 3~5, than a strikethrough.
const plugins: NonNullable<Options["remarkPlugins"]> = [
  [remarkGfm, { singleTilde: false }],
  remarkCjkFriendly,
  spacedLinks,
];

const components: Components = {
  a: ({ href, children }) => <SafeLink href={href}>{children}</SafeLink>,
  code: ({ className, children }) =>
    className?.includes("math-inline") && typeof children === "string" ? (
      <Formula source={children} />
    ) : (
      <code>{children}</code>
    ),
  img: SafeImage,
  input: ({ checked }) => (
    <input type="checkbox" aria-label={checked ? "☑" : "☐"} checked={checked} disabled />
  ),
  pre: Fenced,
  table: ({ children }) => (
    <div tabIndex={0} className="overflow-x-auto card">
      <table className="w-full">{children}</table>
    </div>
  ),
};

/** Where relative links start from, if the text is a file's. */
export const Folder = createContext("");

/** A model's text. HTML in it is shown as written, and nothing in it runs or loads from elsewhere. */
export function Markdown({ source, streaming = false }: { source: string; streaming?: boolean }) {
  const mayHaveMaths = /\$[^$]+\$|\\[([]/.test(source);
  const { data: maths } = useQuery({
    // Those without maths share a key of their own, so that they are not drawn again when it has loaded.
    queryKey: ["maths", mayHaveMaths],
    queryFn: () => import("./mathsSyntax"),
    enabled: mayHaveMaths,
    staleTime: "static",
    structuralSharing: false,
  });
  return (
    <div className="markdown">
      {/* A model that repeats one mark can nest deeply enough to overflow the parser's stack. */}
      <Fallback to={<p className="wrap-anywhere whitespace-pre-wrap">{source}</p>}>
        <Streaming value={streaming}>
          <ReactMarkdown remarkPlugins={[...plugins, ...(maths?.plugins ?? [])]} components={components}>
            {maths?.withDollarMaths(source) ?? source}
          </ReactMarkdown>
        </Streaming>
      </Fallback>
    </div>
  );
}

/** Only the workspace's pictures load. One from the web could carry the conversation away in its address. */
function SafeImage({ src = "", alt = "" }: { src?: string; alt?: string }) {
  const destination = destinationOf(src, use(Folder));
  const link = (
    <SafeLink href={src}>
      <ImageOff className="mr-1 inline" />
      {alt || src}
    </SafeLink>
  );
  return destination.kind === "file" ? <Picture path={destination.path} alt={alt} fallback={link} /> : link;
}

function SafeLink({ href = "", children }: { href?: string; children: ReactNode }) {
  const destination = destinationOf(href, use(Folder));
  switch (destination.kind) {
    case "web":
      return (
        <a
          href={destination.url}
          title={destination.url}
          target="_blank"
          rel="noopener noreferrer"
          className="link"
        >
          {children}
        </a>
      );
    case "file":
      return (
        <FileLink path={destination.path} line={destination.line} page={destination.page} className="link">
          {children}
        </FileLink>
      );
    case "none":
      return children;
  }
}

function Fenced({ node }: ExtraProps) {
  const code = node?.children[0];
  if (code?.type !== "element") return null;
  const [content] = code.children;
  const source = content?.type === "text" ? content.value.replace(/\n$/, "") : "";
  const language = /language-([^,]+)/.exec(String(code.properties.className))?.[1]?.toLowerCase() ?? "";
  return language === "math" ? (
    <div>
      <Formula block source={source} />
    </div>
  ) : (
    <CodeBlock source={source} language={language} />
  );
}
