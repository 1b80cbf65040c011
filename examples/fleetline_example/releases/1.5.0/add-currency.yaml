apiVersion: batch/v1
kind: Job
metadata:
  name: shop-add-currency
  annotations:
    fleetline/migration: add-currency
    fleetline/depends-on: create-orders
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: postgres:17
          command: [psql, --command, "ALTER TABLE orders ADD IF NOT EXISTS currency text"]
          envFrom:
            - configMapRef: {name: shop-settings}
            - secretRef: {name: shop-secrets}
