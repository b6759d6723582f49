// As much of OpenAPI as Warren's own file uses.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  const?: string;
  enum?: string[];
  items?: Schema;
  anyOf?: Schema[];
  contentSchema?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
}

export type Content = Record<string, { schema?: Schema }>;

interface Declared {
  operationId: string;
  tags: string[];
  description?: string;
  security?: unknown[];
  parameters?: { name: string; in: string; description?: string; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { description?: string; content?: Content }>;
}

export interface Description {
  tags: { name: string; description?: string }[];
  paths: Record<string, Record<string, Declared>>;
  components: { schemas: Record<string, Schema> };
}

export interface Operation extends Declared {
  method: string;
  path: string;
}

/** The operations that have every word of a query, by tag. */
export function groupsOf({ tags, paths }: Description, query: string) {
  const words = query.toLowerCase().split(/\s+/);
  const found = Object.entries(paths)
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, declared]) => ({
        ...declared,
        path,
        method: method.toUpperCase(),
      })),
    )
    .filter(({ method, path, operationId, description = "" }) => {
      const text = `${method} ${path} ${operationId} ${description}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
  return tags
    .map(({ name, description }) => ({
      title: name.replace(/Service$/, "").replace(/([a-z])([A-Z][a-z])/g, "$1 $2"),
      description,
      operations: found.filter((operation) => operation.tags.includes(name)),
    }))
    .filter(({ operations }) => operations.length > 0)
    .sort((a, b) => a.title.localeCompare(b.title));
}

const nameOf = (reference: string) => reference.slice(reference.lastIndexOf("/") + 1);

/** A schema's type, much as TypeScript would write it. */
export function typeOf(schema: Schema): string {
  if (schema.$ref) return nameOf(schema.$ref);
  if (schema.contentSchema) return typeOf(schema.contentSchema);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.items) return `${typeOf(schema.items)}[]`;
  const values = schema.const ? [schema.const] : schema.enum;
  if (values) return values.map((value) => `"${value}"`).join(" | ");
  if (typeof schema.additionalProperties === "object")
    return `{ [key]: ${typeOf(schema.additionalProperties)} }`;
  const type = [schema.type ?? []].flat().join(" | ");
  return schema.format === "date-time" ? type.replace("string", "date-time") : type;
}

/** The fields of the object that a schema is, or holds. */
export function fieldsOf(schema: Schema, description: Description): [string, Schema][] {
  if (schema.properties) return Object.entries(schema.properties);
  const named = schema.$ref ? description.components.schemas[nameOf(schema.$ref)] : undefined;
  return [named ?? schema.items ?? schema.contentSchema ?? schema.anyOf ?? []]
    .flat()
    .flatMap((inner) => fieldsOf(inner, description));
}
