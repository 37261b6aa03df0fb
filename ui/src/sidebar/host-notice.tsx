/** Says so when the window cannot be trusted to be current, or when nothing will fire. */
import { useCall } from "@/api/queries";
import { useConnection } from "@/api/transport";
import { Notice } from "@/components/notice";

const TROUBLES = {
  lost: [
    "Not connected to Rota",
    "What you see may be out of date. This page reconnects once Rota runs again.",
  ],
  unauthorized: ["This page has no valid token", "Open the full address that rota serve prints."],
  idle: [
    "Nothing runs on schedule now",
    "A rota command holds the data folder. Start Rota once it has ended.",
  ],
} as const;

export function HostNotice() {
  const connection = useConnection();
  const idle = useCall("host.get", {}).data?.scheduling === false;
  const trouble = connection === "lost" || connection === "unauthorized" ? connection : idle && "idle";
  if (!trouble) return null;
  const [title, detail] = TROUBLES[trouble];
  return (
    <div className="border-b p-2">
      <Notice level="warning" title={title}>
        {detail}
      </Notice>
    </div>
  );
}
