apiVersion: batch/v1
kind: Job
metadata:
  name: shop-create-orders
  annotations:
    fleetline/migration: create-orders
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: postgres:17
          command: [psql, --command, "CREATE TABLE IF NOT EXISTS orders (id bigint PRIMARY KEY)"]
          envFrom:
            - configMapRef: {name: shop-settings}
            - secretRef: {name: shop-secrets}
