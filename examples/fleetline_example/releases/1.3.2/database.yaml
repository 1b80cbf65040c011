apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shop-db
  annotations:
    # Migrations need the database, so it is applied ahead of them.
    fleetline/phase: prepare
spec:
  serviceName: shop-db
  selector:
    matchLabels: {app: shop-db}
  template:
    metadata:
      labels: {app: shop-db}
    spec:
      containers:
        - name: postgres
          image: postgres:17
          env:
            - {name: POSTGRES_USER, value: shop}
            - {name: PGDATA, value: /data/postgres}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: shop-secrets, key: PGPASSWORD}
          readinessProbe:
            exec:
              command: [pg_isready, --username=shop]
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: shop-db
spec:
  clusterIP: None
  selector: {app: shop-db}
  ports:
    - {name: postgres, port: 5432}
