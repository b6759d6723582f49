import { Checkbox, SelectField, TextArea, TextField } from "@/components/Field";
import { Options } from "@/components/Options";
import { lookUp } from "@/i18n/translations";
import { CopiedFile } from "./CopiedFile";
import { editing, type Editing, ListField } from "./ListField";
import type { Config } from "./queries";
import { useText } from "./text";

const blankExpectation = { kind: "says", value: "", arguments: "", containing: "" };

export const blankCheck: Config = {
  description: "",
  earlier: [],
  message: "",
  files: [],
  recording: [],
  expect: [blankExpectation],
  repeats: 1,
};

const repeatCounts = Array.from({ length: 10 }, (_, index) => index + 1);

/** Up to a screenful, so that little of what is saved is out of sight. */
const rowsFor = (value: string) =>
  Math.min(Math.max(value.split("\n").length, Math.ceil(value.length / 70), 3), 12);

export function CheckFields({ config, onChange }: { config: Config; onChange: (config: Config) => void }) {
  const text = useText();
  const { set, bind } = editing(config, onChange);
  return (
    <>
      <TextArea label={text.message} hint={text.messageHint} required rows={3} {...bind("message")} />
      <ListField
        words={text.lists.expect}
        items={config.expect}
        blank={blankExpectation}
        onChange={(expect) => set({ expect })}
        Fields={ExpectationFields}
      />
      <ListField
        words={text.lists.earlier}
        items={config.earlier}
        blank={{ user: "", agent: "" }}
        onChange={(earlier) => set({ earlier })}
        Fields={TurnFields}
      />
      <ListField
        words={text.lists.files}
        items={config.files}
        blank={{ path: "", text: "", from: "", copyVersion: "", attach: false }}
        onChange={(files) => set({ files })}
        Fields={FileFields}
      />
      <ListField
        words={text.lists.recording}
        items={config.recording}
        blank={{ tool: "", arguments: "", answer: "", error: false, description: "", schema: "" }}
        onChange={(recording) => set({ recording })}
        Fields={RecordedFields}
      />
      <div className="grid gap-4 sm:grid-cols-2">
        <TextArea label={text.description} hint={text.descriptionHint} rows={1} {...bind("description")} />
        <SelectField
          label={text.repeats}
          hint={text.repeatsHint}
          value={config.repeats}
          onChange={({ target }) => set({ repeats: Number(target.value) })}
        >
          {repeatCounts.map((count) => (
            <option key={count}>{count}</option>
          ))}
        </SelectField>
      </div>
    </>
  );
}

function ExpectationFields({ item, set, bind }: Editing<Config["expect"][number]>) {
  const text = useText();
  return (
    <>
      <SelectField
        label={text.kind}
        value={item.kind}
        onChange={({ target }) => set({ kind: target.value, arguments: "", containing: "" })}
      >
        <Options names={text.kinds} />
      </SelectField>
      <TextArea
        label={lookUp(text.values, item.kind) ?? item.kind}
        required
        rows={item.kind === "rubric" ? 3 : 1}
        {...bind("value")}
      />
      {item.kind.endsWith("calls") && (
        <TextField label={text.arguments} hint={text.argumentsHint} {...bind("arguments")} />
      )}
      {item.kind === "writes" && <TextArea label={text.containing} rows={1} {...bind("containing")} />}
    </>
  );
}

function TurnFields({ bind }: Editing<Config["earlier"][number]>) {
  const text = useText();
  return (
    <>
      <TextArea label={text.userSaid} required rows={2} {...bind("user")} />
      <TextArea label={text.agentSaid} rows={2} {...bind("agent")} />
    </>
  );
}

function FileFields({ item, set, bind }: Editing<Config["files"][number]>) {
  const text = useText();
  const copied = item.copyVersion !== "";
  return (
    <>
      <TextField label={text.path} required readOnly={copied} {...bind("path")} />
      <TextField
        label={text.from}
        hint={text.fromHint}
        required={copied}
        disabled={item.text !== ""}
        {...bind("from")}
      />
      <div className="grid gap-3 sm:col-span-2">
        {copied && <CopiedFile path={item.path} version={item.copyVersion} />}
        {item.from === "" && !copied && (
          <TextArea label={text.contents} rows={rowsFor(item.text)} {...bind("text")} />
        )}
        <Checkbox
          label={text.attach}
          checked={item.attach}
          onChange={({ target }) => set({ attach: target.checked })}
        />
      </div>
    </>
  );
}

function RecordedFields({ item, set, bind }: Editing<Config["recording"][number]>) {
  const text = useText();
  return (
    <>
      <TextField label={text.values.calls} placeholder="web_fetch" required {...bind("tool")} />
      <TextField label={text.arguments} hint={text.argumentsHint} {...bind("arguments")} />
      <div className="grid gap-3 sm:col-span-2">
        <TextArea label={text.answer} rows={rowsFor(item.answer)} {...bind("answer")} />
        <Checkbox
          label={text.isError}
          checked={item.error}
          onChange={({ target }) => set({ error: target.checked })}
        />
      </div>
    </>
  );
}
