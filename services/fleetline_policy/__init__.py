"""Which versions are supported, and when each instance moves.

The rules are pure: `supported` and `removals` for the list, `paths` and `windows` for where and when an
instance may go, `scheduler` for what it does next, and `orders`, `outcomes` and `review` for how its state
changes. The handlers load that state, call the rules, and hand the result to `commits`.
"""
