"""The code that runs in the zygote and its launchers, outside the judge's own process.

Every Python solution is a fork of this interpreter, so each import here makes every case slower
and larger. These modules therefore use the C modules (`_socket`, `_signal`) directly, and plain
dicts and tuples in place of the model's types.

    judge ── zygote ─┬─ launcher ── the program, once for each case
                     └─ launcher ── ...

A launcher serves one command. It confines itself once, and its children inherit that for free.
For a script in another Python, it then becomes that interpreter: see `guest`.
"""
