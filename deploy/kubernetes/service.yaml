apiVersion: v1
kind: Service
metadata:
  name: turnout
spec:
  selector:
    app.kubernetes.io/name: turnout
  ports:
    - name: http
      port: 80
      targetPort: http
