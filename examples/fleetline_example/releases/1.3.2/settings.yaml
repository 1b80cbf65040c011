apiVersion: v1
kind: ConfigMap
metadata:
  name: shop-settings
data:
  SHOP_NAME: repl{{ ConfigOption "shop_name" | toJson }}
  PGHOST: shop-db
  PGUSER: shop
---
apiVersion: v1
kind: Secret
metadata:
  name: shop-secrets
data:
  PGPASSWORD: 'repl{{ ConfigOption "db_password" | Base64Encode }}'
  PAYMENT_KEY: 'repl{{ ConfigOption "payment_key" | Base64Encode }}'
