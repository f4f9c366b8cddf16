import { useLayoutEffect, useRef } from "preact/hooks";
import { Inline } from "../ui/Markdown";
import { placeNear } from "../ui/placement";
import { hideHelp, holdHelp, hoverDelay, shownHelp } from "./state";
import "./help.css";

export function HelpCard() {
  const card = useRef<HTMLDivElement>(null);
  const shown = shownHelp.value;
  useLayoutEffect(() => {
    if (shown && card.current) placeNear(card.current, shown.anchor);
  }, [shown]);

  return (
    <div aria-live="polite">
      {shown && (
        <div
          ref={card}
          class="help-card"
          role="tooltip"
          onMouseEnter={holdHelp}
          onMouseLeave={() => hideHelp(hoverDelay)}
        >
          <strong>{shown.hover.title}</strong>
          {shown.hover.rows.length > 0 && (
            <dl>
              {shown.hover.rows.map(([name, value]) => (
                <>
                  <dt>{name}</dt>
                  <dd class="code">{value}</dd>
                </>
              ))}
            </dl>
          )}
          {shown.hover.note && (
            <p class="muted">
              <Inline text={shown.hover.note} />
            </p>
          )}
        </div>
      )}
    </div>
  );
}
