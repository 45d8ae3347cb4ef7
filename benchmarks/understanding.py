"""Score and time `understand` on stock whisper-tiny's transcripts of synthetic calls.

python benchmarks/understanding.py [--misses]
"""

import statistics
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from host.language.understand import understand
from tests.rigs.transcripts import cases, outcome, strays

for name in [name for name in sys.argv[1:] if not name.startswith("-")] or ("tuning", "held-out"):
    counts, times = Counter(), []
    for case in cases(name):
        began = time.perf_counter()
        heard = understand(case.transcript, case.ask, "voice")
        times.append(time.perf_counter() - began)
        counts[result := outcome(case, heard)] += 1
        if "--misses" in sys.argv and result != "understood":
            print(
                f"  {result}: {case.said.text!r} written {case.transcript!r}: {heard.meaning or heard.maybe}"
            )
    shares = ", ".join(f"{result} {count / len(times):.1%}" for result, count in counts.most_common())
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"{name}: {len(times)} calls; {shares}; {slow * 1000:.1f} ms at the 95th percentile")

taken = [understand(text, ask, "voice").meaning is not None for text, ask in strays()]
print(f"table talk: {sum(taken)} of {len(taken)} taken for an answer")
