/** Goes where a slow request leads, unless the person has gone elsewhere meanwhile. */
import { useEffect, useRef } from "react";
import { useLocation } from "wouter";

export function useArrival() {
  const [, navigate] = useLocation();
  const here = useRef(true);
  useEffect(() => {
    here.current = true;
    return () => {
      here.current = false;
    };
  }, []);
  return (to: string | null) => {
    if (to && here.current) navigate(to);
  };
}
