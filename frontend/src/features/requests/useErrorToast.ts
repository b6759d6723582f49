import { toast } from "sonner";
import { useDescribeError } from "./describeError";

/** Reports the failure of one of several things, such as uploads, under its name. */
export function useNamedErrorToast() {
  const describe = useDescribeError();
  return (error: unknown, name: string) => {
    const { title, detail } = describe(error);
    toast.error(name ? `${name}: ${title}` : title, { description: detail, duration: 10_000 });
  };
}

/** Reports the failure of an action that has no form to show it in. It fits a mutation's `onError`. */
export function useErrorToast() {
  const report = useNamedErrorToast();
  return (error: unknown) => report(error, "");
}
