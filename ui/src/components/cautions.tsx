/** What a person should know before going ahead, a sentence each. */
import { TriangleAlert } from "lucide-react";
import { Message } from "./message";

export function Cautions({ label, sentences }: { label: string; sentences: string[] }) {
  if (sentences.length === 0) return null;
  return (
    <div className="rounded-md border border-warn/25 bg-warn/7 px-3 py-2">
      <p className="flex items-center gap-2 font-medium">
        <TriangleAlert className="text-warn" />
        {label}
      </p>
      <ul aria-label={label} className="wrap-anywhere list-disc pl-5.5 text-muted marker:text-faint">
        {[...new Set(sentences)].map((text) => (
          <li key={text}>
            <Message text={text} />
          </li>
        ))}
      </ul>
    </div>
  );
}
