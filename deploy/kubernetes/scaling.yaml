apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: turnout
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: turnout
  minReplicas: 2
  # Each opens up to 16 connections, and Postgres allows 100 unless told otherwise.
  maxReplicas: 5
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: turnout
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: turnout
