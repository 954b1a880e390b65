// What a figure or a steered block does once it has loaded. It never samples: it replays and
// summarises what the build computed.
import type { Data, Handler, Tools } from "./live/data.ts";
import { enliven, rehearse } from "./live/figure.ts";
import { steer } from "./live/steer.ts";

export function start(element: HTMLElement, data: unknown, tools: Tools): Handler {
  if (element.matches(".steer")) return steer(element, data as unknown[], tools);
  if (tools.idle && tools.draw) rehearse([data as Data], tools.draw);
  return enliven(element, data as Data, tools.draw).handle;
}

/**
 * Hands over the events that came while a figure loaded. A reader who sees nothing happen taps again, and that
 * must not undo the first tap: so of each kind only the last counts, but for steps, which add up.
 * And a slider stays where the reader left it, whatever buttons they pressed before.
 */
export async function replay(events: Event[], handle: Handler): Promise<void> {
  const control = ({ target }: Event) => (target as Element).closest<HTMLInputElement>("button, input, .plot");
  const outdates = (later: Event, event: Event) =>
    (control(later)?.type === "range" && later.type === "input" && event.type === "click" && control(event)?.type === "button") ||
    (later.type === event.type && control(later) === control(event) && event.type !== "keydown" && control(event)?.name !== "step");
  await Promise.all(
    events.filter((event, i) => !events.slice(i + 1).some((later) => outdates(later, event))).map((event) => handle(event)),
  );
}
