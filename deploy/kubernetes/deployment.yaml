apiVersion: apps/v1
kind: Deployment
metadata:
  name: turnout
spec:
  # The autoscaler sets the number of replicas.
  selector:
    matchLabels:
      app.kubernetes.io/name: turnout
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: turnout
    spec:
      automountServiceAccountToken: false
      # Kubernetes would add TURNOUT_* variables of its own, named after the service.
      enableServiceLinks: false
      # The pause before the stop, 60 s for running requests, then the last rows of the log.
      terminationGracePeriodSeconds: 85
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: turnout
      containers:
        - name: turnout
          image: turnout:0.1.0
          ports:
            - name: http
              containerPort: 8080
          env:
            # Named here so that no pod can start on a database of its own.
            - name: TURNOUT_DATABASE_URL
              valueFrom:
                secretKeyRef:
                  name: turnout
                  key: TURNOUT_DATABASE_URL
          envFrom:
            - secretRef:
                name: turnout
          resources:
            requests:
              cpu: "1"
              memory: 1Gi
            limits:
              memory: 4Gi
          startupProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # Requests still arrive until every node has heard that the pod is leaving.
            preStop:
              exec:
                command: [sleep, "5"]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: models
              mountPath: /home/turnout
            - name: scratch
              mountPath: /tmp
      volumes:
        - name: models
          emptyDir: {}
        - name: scratch
          emptyDir: {}
