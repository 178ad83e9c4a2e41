"""Resilience by search at ever lower thresholds, and by MILP as far as that goes."""

from inside import ours


def main() -> None:
    for denominator, has_milp in [(6, True), (10, True), (12, True), (20, False), (25, False)]:
        cases = [{"text": f"1/{denominator}"}]
        [search] = ours("resilience", cases, 3)
        line = f"1/{denominator:<2} {len(search.objective):6} digits"
        line += f"  search {1e3 * search.seconds:7.2f} ms"
        if has_milp:
            [milp] = ours("resilience", cases, 3, "--engine", "milp")
            if milp.objective != search.objective:
                raise SystemExit(f"the engines disagree on 1/{denominator}")
            line += f"  MILP {1e3 * milp.seconds:6.1f} ms"
        print(line)


if __name__ == "__main__":
    main()
