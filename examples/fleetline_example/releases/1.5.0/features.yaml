apiVersion: v1
kind: ConfigMap
metadata:
  name: shop-features
data:
  CURRENCY: repl{{ ConfigOption "currency" | toJson }}
