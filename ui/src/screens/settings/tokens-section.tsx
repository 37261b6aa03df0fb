/** The tokens with which other programs call Rota's HTTP API. */
import { useMutation } from "@tanstack/react-query";
import { Check, Copy, Plus } from "lucide-react";
import { useState } from "react";
import { useCall } from "@/api/queries";
import type { IssuedToken } from "@/api/types";
import { Button } from "@/components/button";
import { Item, ItemList } from "@/components/item-list";
import { Notice } from "@/components/notice";
import { Section } from "@/components/page";
import { Badge } from "@/components/status";
import { Time } from "@/components/time";
import { sentence } from "@/format/words";
import { IssueTokenDialog, RevokeTokenDialog, ROLES } from "./token-dialogs";

export function TokensSection() {
  const tokens = useCall("tokens.list", {});
  const [issuing, setIssuing] = useState(false);
  const [issued, setIssued] = useState<IssuedToken | null>(null);
  const [revoking, setRevoking] = useState<string | null>(null);
  const issue = (
    <Button icon={Plus} onClick={() => setIssuing(true)}>
      Issue token
    </Button>
  );
  return (
    <Section
      title="API tokens"
      detail="For scripts and other programs that call Rota's HTTP API."
      action={issue}
    >
      {issued && tokens.data?.some(({ name }) => name === issued.name) && (
        <ShownOnce key={issued.token} issued={issued} onDone={() => setIssued(null)} />
      )}
      <ItemList query={tokens} empty="No token has been issued.">
        {({ name, role, created_at }) => (
          <Item
            key={name}
            name={name}
            badges={<Badge warn={role === "admin"}>{ROLES[role].title}</Badge>}
            buttons={
              <>
                <span className="text-faint text-xs">
                  <Time at={created_at} />
                </span>
                <Button onClick={() => setRevoking(name)}>Revoke</Button>
              </>
            }
          />
        )}
      </ItemList>
      {issuing && <IssueTokenDialog onIssued={setIssued} onClose={() => setIssuing(false)} />}
      {revoking && <RevokeTokenDialog name={revoking} onClose={() => setRevoking(null)} />}
    </Section>
  );
}

function ShownOnce({ issued: { name, token }, onDone }: { issued: IssuedToken; onDone: () => void }) {
  const copy = useMutation({ mutationFn: async () => navigator.clipboard.writeText(token) });
  const buttons = (
    <div className="mt-2 flex gap-2 text-ink">
      <Button icon={copy.isSuccess ? Check : Copy} onClick={() => copy.mutate()}>
        {copy.isSuccess ? "Copied" : "Copy"}
      </Button>
      <Button onClick={onDone}>Done</Button>
    </div>
  );
  return (
    <Notice level="warning" title={`Copy the token “${name}” now. It is shown only this once.`}>
      <code className="select-all text-ink text-xs">{token}</code>
      {copy.error && (
        <p className="text-bad text-xs">
          It could not be copied, so select it and copy it yourself. {sentence(copy.error.message)}
        </p>
      )}
      {buttons}
    </Notice>
  );
}
