import { useQuery } from "@tanstack/react-query";
import { Check, TriangleAlert, X } from "lucide-react";
import { api, body } from "../api/client";
import { Problem } from "../ui/Problem";

const marks = { ok: Check, warning: TriangleAlert, failed: X };

export function Checks() {
  const doctor = useQuery({ queryKey: ["doctor"], queryFn: () => body(api.GET("/api/doctor")) });
  return (
    <>
      {doctor.isPending && <p className="hint">Checking…</p>}
      <Problem error={doctor.error} />
      {doctor.data?.map(({ name, result, detail, fix }) => {
        const Mark = marks[result];
        return (
          <div key={name + detail} className="check selectable" data-result={result}>
            <Mark role="img" aria-label={result} />
            <span>{name}</span>
            <span className="hint">
              {detail} {fix && <strong>{fix}</strong>}
            </span>
          </div>
        );
      })}
    </>
  );
}
