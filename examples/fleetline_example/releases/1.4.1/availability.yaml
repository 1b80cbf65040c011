# With minAvailable, a shop with one web server kept its node from ever being drained.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shop-web
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: shop-web}
