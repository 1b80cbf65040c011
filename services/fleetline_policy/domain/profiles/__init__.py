"""Rolling out a profile.

`lifecycle` moves a rollout through its waves. `assignments` decides which revision an instance takes and
when, `outcomes` follows that through config and stage, and `standings` says how far it has come.
`cohorts` works out the dry run.
"""
