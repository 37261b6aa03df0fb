/** What each way of reaching the host provides. */
import type { Event } from "./types";

export type Connection = "connecting" | "connected" | "lost" | "unauthorized";

export interface Channel {
  call(method: string, request: unknown): Promise<unknown>;
  /** Listens for as long as the page lives. */
  listen(onEvent: (event: Event) => void, onConnection: (connection: Connection) => void): Promise<void>;
  /** Absent where there is no folder dialog. */
  pickFolder?: () => Promise<string | null>;
  openUrl(url: string): Promise<void>;
}
