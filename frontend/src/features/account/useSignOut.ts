import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { endSession } from "@/api/session";
import { useErrorToast } from "@/features/requests/useErrorToast";

export function useSignOut() {
  const navigate = useNavigate();
  return useMutation({
    mutationFn: endSession,
    onSuccess: () => navigate("/login"),
    onError: useErrorToast(),
  });
}
