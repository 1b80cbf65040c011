{{- /* Stops the old services before any new one starts. See fleetline_server/chart_upgrade.py. */}}
{{- $all := list }}
{{- $old := list }}
{{- range $service := keys .Values.services | sortAlpha }}
{{- $set := include "fleetline.name" (dict "root" $ "name" $service) }}
{{- $all = append $all $set }}
{{- /* Under `helm template` nothing can be looked up, so the Job is always there, and looks for itself. */}}
{{- $live := lookup "apps/v1" "StatefulSet" $.Release.Namespace $set }}
{{- if or (not $live) $live.metadata.deletionTimestamp (ne (first $live.spec.template.spec.containers).image $.Values.image) }}
{{- $old = append $old $set }}
{{- end }}
{{- end }}
{{- /* A rollback to this revision runs the hook as it is rendered now, whatever is live by then. */}}
{{- range $action, $sets := dict "upgrade" $old "rollback" $all }}
{{- $it := dict "root" $ "name" $action }}
{{- $name := include "fleetline.name" $it }}
{{- if $sets }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "fleetline.hook" $it | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "fleetline.hook" $it | nindent 2 }}
rules:
  - {apiGroups: [apps], resources: [statefulsets], resourceNames: {{ toJson $sets }}, verbs: [get, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "fleetline.hook" $it | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote $.Release.Namespace }}}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "fleetline.hook" $it | nindent 2 }}
    helm.sh/hook-weight: "1"
spec:
  # Within Helm's own timeout, or a Job that started late would stop services that nobody starts again.
  activeDeadlineSeconds: 270
  template:
    metadata:
      labels:
        {{- include "fleetline.selector" $it | nindent 8 }}
    spec:
      {{- include "fleetline.pod" $it | nindent 6 }}
      serviceAccountName: {{ $name }}
      restartPolicy: Never
      nodeSelector: {{ toJson $.Values.defaults.nodeSelector }}
      tolerations: {{ toJson $.Values.defaults.tolerations }}
      containers:
        - name: {{ $action }}
          image: {{ quote $.Values.image }}
          command: [python, -m, fleetline_server.chart_upgrade]
          args: {{ concat (list $.Release.Namespace $.Values.image) $sets | toJson }}
          {{- include "fleetline.confined" $ | nindent 10 }}
          resources: {{ toJson $.Values.defaults.resources }}
{{- end }}
{{- end }}
