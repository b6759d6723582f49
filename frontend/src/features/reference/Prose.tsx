/** A description from the OpenAPI file, whose only markup is `code`. */
export function Prose({ children = "" }: { children?: string }) {
  return (
    <span lang="en">
      {children.split("`").map((piece, index) =>
        index % 2 ? (
          <code key={index} className="font-mono text-[0.9em]">
            {piece}
          </code>
        ) : (
          piece
        ),
      )}
    </span>
  );
}
