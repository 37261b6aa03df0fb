/** Keeps a scroller at its end until the reader scrolls away. */
import { type RefObject, useLayoutEffect, useRef, useState } from "react";

const NEAR_END_PX = 24;

export function useFollowing(scroller: RefObject<HTMLElement | null>, contentHeight: number) {
  const [following, setFollowing] = useState(true);
  const lastTop = useRef(0);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || !following || contentHeight === 0) return;
    const toEnd = () => {
      element.scrollTo({ top: element.scrollHeight });
      lastTop.current = element.scrollTop;
    };
    toEnd();
    // The scroller shrinks as the composer below it grows.
    const observer = new ResizeObserver(toEnd);
    observer.observe(element);
    return () => observer.disconnect();
  }, [scroller, following, contentHeight]);

  function onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement) {
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) setFollowing(true);
    else if (scrollTop < lastTop.current) setFollowing(false);
    lastTop.current = scrollTop;
  }
  return { following, setFollowing, onScroll };
}
