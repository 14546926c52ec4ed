"""Times all five answers of `arena solve remainder` beside a plain alpha-beta that finds only the value."""

import json
import resource
import subprocess
import sys
import time

import click

TARGET, DIVISORS = 100, 20


def alpha_beta_value(target: int, divisors: int) -> int:
    """The game's value, by an alpha-beta that remembers bounds and tries the largest remainder first."""
    memo: dict[tuple[int, int], tuple[int, int]] = {}

    def value(target: int, unused: int, alpha: int, beta: int) -> int:
        if not unused:
            return 0
        if unused.bit_length() - 1 > target:
            return target
        low, high = memo.get((target, unused), (-target, target))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        alpha, beta = max(alpha, low), min(beta, high)
        best = -target
        moves = [(target % divisor, divisor) for divisor in range(1, divisors + 1) if unused >> divisor & 1]
        for score, divisor in sorted(moves, reverse=True):
            opponent_value = value(target - score, unused ^ 1 << divisor, score - beta, score - max(alpha, best))
            best = max(best, score - opponent_value)
            if best >= beta:
                break
        memo[target, unused] = (best if best > alpha else low, best if best < beta else high)
        return best

    return value(target, (1 << divisors + 1) - 2, -target, target)


def solve(*words: str) -> tuple[dict, float]:
    """Run `arena solve`, and return its answer and its CPU seconds, start-up included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output(
        [sys.executable, "-m", "arena", "solve", *words, "--format", "json"], stderr=subprocess.DEVNULL
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return json.loads(output), after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


@click.command()
@click.option("--runs", default=3, show_default=True, help="Runs of each; the fastest counts.")
def main(runs: int) -> None:
    baseline, command = [], []
    for _ in range(runs):
        start = time.process_time()
        value = alpha_beta_value(TARGET, DIVISORS)
        baseline.append(time.process_time() - start)
        answer, seconds = solve("remainder")
        command.append(seconds)
        assert answer["value"] == value
    print(f"Plain alpha-beta, the value alone ({value:+}): {min(baseline):.2f} s of CPU")
    print(f"arena solve remainder, all five answers: {min(command):.2f} s")
    print(f"Ratio: {min(command) / min(baseline):.2f} (target: at most 2)\n")
    for words in (["remainder", "--option", "target=1000000"], ["remainder", "--option", "target=60..150"]):
        print(f"arena solve {' '.join(words)}: {solve(*words)[1]:.2f} s")
    answer, seconds = solve("modulo")
    print(f"arena solve modulo: {seconds:.2f} s")
    print(f"A best response gains {answer['best_response_gain']:.6f} (target: under 0.001)")


if __name__ == "__main__":
    main()
