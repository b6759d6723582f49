// The cards, for the chat, which most often opens with nothing to approve.
import { Loading } from "@/components/Loading";
import { onDemand } from "@/components/onDemand";

// They arrive together, so that no button shows before what it decides.
const load = () => Promise.all([import("./ApprovalCard"), import("./ApprovalCards"), import("./BatchBar")]);

export const ApprovalCard = onDemand(async () => (await load())[0].ApprovalCard, <Loading />);
export const ApprovalCards = onDemand(async () => (await load())[1].ApprovalCards, <Loading />);
export const BatchBar = onDemand(async () => (await load())[2].BatchBar, <Loading />);
