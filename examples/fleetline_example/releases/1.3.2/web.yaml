apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-web
spec:
  replicas: repl{{ ConfigOption "replicas" }}
  selector:
    matchLabels: {app: shop-web}
  template:
    metadata:
      labels: {app: shop-web}
    spec:
      containers:
        - name: web
          image: registry.example.com/shop/web:repl{{ VersionLabel }}
          envFrom:
            - configMapRef: {name: shop-settings}
            - secretRef: {name: shop-secrets}
            - configMapRef: {name: shop-features, optional: true}
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /healthz, port: http}
---
apiVersion: v1
kind: Service
metadata:
  name: shop-web
spec:
  selector: {app: shop-web}
  ports:
    - {name: http, port: 80, targetPort: http}
