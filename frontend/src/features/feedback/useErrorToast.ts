import { toast } from "sonner";
import { useDescribeError } from "./describeError";

/** Reports the failure of an action that has no form to show it in. It fits a mutation's `onError`. */
export function useErrorToast() {
  const describe = useDescribeError();
  return (error: unknown, input?: unknown) => {
    const { title, detail } = describe(error);
    // Of several uploads, say which one failed.
    toast.error(input instanceof File ? `${input.name}: ${title}` : title, {
      description: detail,
      duration: 10_000,
    });
  };
}
