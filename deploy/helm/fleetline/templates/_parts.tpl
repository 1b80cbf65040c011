{{/* Each of these takes the root as `root`, and a service's name as `name`. */}}

{{- define "fleetline.name" -}}
{{ .root.Release.Name | trunc 40 | trimSuffix "-" }}-{{ .name }}
{{- end }}

{{- define "fleetline.selector" -}}
app.kubernetes.io/name: fleetline
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{- define "fleetline.metadata" -}}
name: {{ include "fleetline.name" . }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "fleetline.selector" . | nindent 2 }}
{{- end }}

{{/* Here, `name` is the action that the hook comes before. */}}
{{- define "fleetline.hook" -}}
{{ include "fleetline.metadata" . }}
annotations:
  helm.sh/hook: pre-{{ .name }}
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end }}

{{- define "fleetline.natsSecret" -}}
{{ .root.Values.nats.secret | default (include "fleetline.name" (dict "root" .root "name" "nats")) }}
{{- end }}

{{- define "fleetline.pod" -}}
# Kubernetes would set variables such as FLEETLINE_NATS_PORT, which are Fleetline's own settings.
enableServiceLinks: false
imagePullSecrets: {{ toJson .root.Values.imagePullSecrets }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "fleetline.confined" -}}
securityContext:
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Takes something with `storage` and `storageClass`. */}}
{{- define "fleetline.volume" -}}
volumeClaimTemplates:
  - metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      resources:
        requests: {storage: {{ .storage | quote }}}
      {{- with .storageClass }}
      storageClassName: {{ quote . }}
      {{- end }}
{{- end }}
