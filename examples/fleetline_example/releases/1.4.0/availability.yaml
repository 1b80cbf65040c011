apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shop-web
spec:
  minAvailable: 1
  selector:
    matchLabels: {app: shop-web}
