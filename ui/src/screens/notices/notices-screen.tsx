/** What automations have seen of the things that they watch for. */
import { Bell } from "lucide-react";
import { useAction, useCall } from "@/api/queries";
import type { Notice } from "@/api/types";
import { Button, LinkButton } from "@/components/button";
import { FailureNotice } from "@/components/notice";
import { Empty, Scroller, TitleBar, Unloaded } from "@/components/page";
import { Aside } from "@/components/table";
import { Time } from "@/components/time";

export function NoticesScreen() {
  const query = useCall("notices.list", {});
  const notices = query.data;
  return (
    <>
      <TitleBar title="Notices" />
      <Scroller>
        {!notices && <Unloaded query={query} />}
        {notices?.length === 0 && (
          <Empty
            icon={Bell}
            title="No notices"
            detail="Give an automation something to watch for, under Conditions, and it tells you here."
          />
        )}
        <ul aria-label="Notices">
          {notices?.map((notice) => (
            <NoticeRow key={notice.id} notice={notice} />
          ))}
        </ul>
      </Scroller>
    </>
  );
}

function NoticeRow({ notice: { id, run_id, title, text, created_at } }: { notice: Notice }) {
  const dismiss = useAction("notices.dismiss");
  return (
    <li className="flex items-start gap-3 border-b px-gutter py-3">
      <Bell className="mt-0.75 text-warn" />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium">{title}</p>
        <p className="whitespace-pre-wrap text-muted">{text}</p>
        <Aside>
          <Time at={created_at} />
        </Aside>
        <FailureNotice failure={dismiss.error} />
      </div>
      <LinkButton look="quiet" to={`/runs/${run_id}`}>
        Open run
      </LinkButton>
      <Button busy={dismiss.isPending} onClick={() => dismiss.mutate({ notice: id })}>
        Dismiss
      </Button>
    </li>
  );
}
