{{- $it := dict "root" . "name" "nats" }}
{{- $name := include "fleetline.name" $it }}
{{- if not (or .Values.nats.enabled .Values.nats.secret) }}
{{- fail "with nats.enabled=false, give nats.secret: a Secret with each service's NATS URL" }}
{{- end }}
{{- if not .Values.nats.secret }}
{{- $kept := dig "data" dict (lookup "v1" "Secret" .Release.Namespace $name) }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "fleetline.metadata" $it | nindent 2 }}
data:
  {{- range regexFindAll "FLEETLINE_PASSWORD_[A-Z]+" (.Files.Get "nats/roles.conf") -1 | uniq }}
  {{- $user := trimPrefix "FLEETLINE_PASSWORD_" . | lower }}
  {{- /* It begins with a letter, or NATS would read it as a number. */}}
  {{- $password := get $kept . | b64dec | default (printf "x%s" (randAlphaNum 48)) }}
  {{ . }}: {{ b64enc $password }}
  {{ $user }}: {{ printf "nats://%s:%s@%s.%s:4222" $user $password $name $.Release.Namespace | b64enc }}
  {{- end }}
{{- end }}
{{- if .Values.nats.enabled }}
{{- $files := (.Files.Glob "nats/{nats,roles}.conf").AsConfig }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "fleetline.metadata" $it | nindent 2 }}
data:
  {{- $files | nindent 2 }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "fleetline.metadata" $it | nindent 2 }}
spec:
  selector:
    {{- include "fleetline.selector" $it | nindent 4 }}
  ports:
    - {name: client, port: 4222, targetPort: client}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "fleetline.metadata" $it | nindent 2 }}
spec:
  serviceName: {{ $name }}
  selector:
    matchLabels:
      {{- include "fleetline.selector" $it | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "fleetline.selector" $it | nindent 8 }}
      annotations:
        checksum/config: {{ sha256sum $files }}
    spec:
      {{- include "fleetline.pod" $it | nindent 6 }}
      automountServiceAccountToken: false
      containers:
        - name: nats
          image: {{ quote .Values.nats.image }}
          command: [nats-server, --config, /etc/fleetline/nats.conf, --store_dir, /data, --addr, 0.0.0.0]
          {{- include "fleetline.confined" . | nindent 10 }}
          resources: {{ toJson .Values.nats.resources }}
          envFrom:
            - secretRef: {name: {{ include "fleetline.natsSecret" $it }}}
          ports:
            - {name: client, containerPort: 4222}
          readinessProbe:
            tcpSocket: {port: client}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /etc/fleetline}
      volumes:
        - {name: config, configMap: {name: {{ $name }}}}
  {{- include "fleetline.volume" .Values.nats | nindent 2 }}
{{- end }}
