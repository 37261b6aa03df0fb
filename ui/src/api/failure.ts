/** The one kind of error that screens show: the host's, or the window's own in the same shape. */
import type { ApiError, ErrorCode } from "./types";

export class Failure extends Error {
  readonly code: ErrorCode;
  readonly hint: string | null;
  readonly field: string | null;

  constructor({ code, message, hint, field }: ApiError) {
    super(message);
    this.code = code;
    this.hint = hint;
    this.field = field;
  }

  static invalid(field: string, message: string): Failure {
    return new Failure({ code: "invalid", message, hint: null, field });
  }

  static from(thrown: unknown): Failure {
    if (thrown instanceof Failure) return thrown;
    if (isApiError(thrown)) return new Failure(thrown);
    const message = thrown instanceof Error ? thrown.message : String(thrown);
    return new Failure({ code: "internal", message, hint: null, field: null });
  }
}

function isApiError(value: unknown): value is ApiError {
  return typeof value === "object" && value !== null && "code" in value && "hint" in value;
}
