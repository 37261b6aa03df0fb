/** What wants a person's attention: requests, limits, logins, and things that were watched for. */
import { Bell, Hand, Hourglass, KeyRound, type LucideIcon, Wallet } from "lucide-react";
import { useAction, useCall } from "@/api/queries";
import type { Notice, NoticeKind } from "@/api/types";
import { Button, LinkButton } from "@/components/button";
import { Message } from "@/components/message";
import { FailureNotice } from "@/components/notice";
import { Empty, Scroller, TitleBar, Unloaded } from "@/components/page";
import { Aside } from "@/components/table";
import { Time } from "@/components/time";

const KINDS: Record<NoticeKind, { Icon: LucideIcon; word: string }> = {
  watch: { Icon: Bell, word: "Watched for" },
  approval: { Icon: Hand, word: "Approval" },
  budget: { Icon: Wallet, word: "Budget" },
  quota: { Icon: Hourglass, word: "Usage limit" },
  sign_in: { Icon: KeyRound, word: "Sign-in" },
};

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
            detail="Requests for approval, used budgets, usage limits and expired logins show here, as does whatever an automation watches for."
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

function NoticeRow({ notice: { id, kind, run_id, title, text, created_at } }: { notice: Notice }) {
  const dismiss = useAction("notices.dismiss");
  const { Icon, word } = KINDS[kind];
  const isRequest = kind === "approval";
  return (
    <li className="flex items-start gap-3 border-b px-gutter py-3">
      <Icon className="mt-0.75 text-warn" />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium">{title}</p>
        {/* Backticks in a command are part of it. */}
        {isRequest ? (
          <p className="line-clamp-6 whitespace-pre-wrap font-mono text-muted text-xs leading-5">{text}</p>
        ) : (
          <p className="whitespace-pre-wrap text-muted">
            <Message text={text} />
          </p>
        )}
        <Aside>
          {word} · <Time at={created_at} />
        </Aside>
        <FailureNotice failure={dismiss.error} />
      </div>
      {kind === "quota" && (
        <LinkButton look="quiet" to="/settings">
          Check agents
        </LinkButton>
      )}
      <LinkButton look={isRequest ? "primary" : "quiet"} to={`/runs/${run_id}`}>
        {isRequest ? "Review request" : "Open run"}
      </LinkButton>
      <Button busy={dismiss.isPending} onClick={() => dismiss.mutate({ notice: id })}>
        Dismiss
      </Button>
    </li>
  );
}
