"""Which version of the admin console serves each instance.

`consoles` says which versions to keep, and `site` names their objects, which `workloads`, `istio` and
`gateway_api` write out. `plans` orders the steps from what is in place, and `planning` hands them to the
deployer. The handlers change a `Product`, and give the result to `changes`.
"""
