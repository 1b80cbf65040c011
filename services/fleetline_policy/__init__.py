"""Which versions are supported, and when each instance moves.

The rules are pure. `supported`, `removals` and `pauses` change a product. `paths` says where an instance may
go; `windows`, `freezes`, `soak` and `slots` say when; `scheduler` puts them together. `orders`, `outcomes`
and `review` change an instance, `advice` tells its owner, and `simulation` plays all that forward in time.
The handlers load the state, call the rules, and hand the result to `commits`.
"""
