import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { Callout } from "@/components/Callout";
import { Choices } from "@/components/Choices";
import { TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { TestAndSave } from "@/features/requests/TestAndSave";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { saveWebSearch, testWebSearch, type WebSearch } from "./queries";
import { useText } from "./text";

export function ProviderForm({ stored }: { stored: WebSearch }) {
  const text = useText();
  const common = useCommonText();
  const { values, set, bind } = useFields({ ...stored, provider: stored.provider || "searxng", apiKey: "" });
  const hosted = values.provider === "brave";
  const hasKey = hosted && stored.provider === "brave";
  // Both are given the key, so nothing of them is kept once the form has gone.
  const test = useMutation({ mutationFn: testWebSearch, gcTime: 0 });
  const save = useMutation({
    mutationFn: saveWebSearch,
    gcTime: 0,
    onSuccess() {
      set({ apiKey: "" });
      toast.success(common.saved);
    },
  });
  // A test counts only while the form still has what was tested.
  const tested = test.variables === values ? test : undefined;
  return (
    <Form onSubmit={() => save.mutate(values)}>
      <Choices<string>
        label={text.searchWith}
        options={text.providers}
        value={values.provider}
        onChange={(provider) =>
          set({ provider, url: provider === stored.provider ? stored.url : "", apiKey: "" })
        }
      />
      <TextField
        label={text.url}
        hint={hosted ? text.hostedUrlHint : text.urlHint}
        type="url"
        required={!hosted}
        placeholder={hosted ? "https://api.search.brave.com" : "http://searxng.internal:8080"}
        {...bind("url")}
      />
      {hosted && (
        <TextField
          label={text.key}
          hint={hasKey ? text.keptKeyHint : text.keyHint}
          type="password"
          autoComplete="new-password"
          required={!hasKey}
          {...bind("apiKey")}
        />
      )}
      {tested?.data?.problem && <Callout tone="danger" title={text.failed} detail={tested.data.problem} />}
      {tested?.data?.problem === "" && (
        <Callout tone="success" title={text.passed} detail={tested.data.titles.join("\n")} />
      )}
      <ErrorNotice error={tested?.error ?? (save.variables === values ? save.error : null)} />
      <TestAndSave
        testLabel={text.test}
        testing={test.isPending}
        saving={save.isPending}
        onTest={() => test.mutate(values)}
      />
    </Form>
  );
}
