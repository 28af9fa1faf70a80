# One object for each built-in kind that is applied and extracted.
- {kind: Namespace, metadata: {labels: {team: shop}}}
- {kind: ConfigMap, data: {a: "1", b: "on"}, binaryData: {c: aGk=}}
- {kind: Secret, type: Opaque, data: {token: aGk=}}
- {kind: ServiceAccount, secrets: [{name: one}], imagePullSecrets: [{name: registry}], automountServiceAccountToken: false}
- kind: Service
  spec: {selector: {app: shop}, ports: [{name: web, port: 80, targetPort: http}, {name: dns, port: 53, protocol: UDP}]}
- {kind: LimitRange, spec: {limits: [{type: Container, min: {cpu: 1m}}]}}
- {kind: ResourceQuota, spec: {hard: {count/widgets.example.org: "10"}}}
- kind: PersistentVolume
  spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /data}}
- {kind: PersistentVolumeClaim, spec: &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- kind: Pod
  spec: &pod
    containers:
      - name: app
        image: shop:1
        env: [{name: MODE, value: live}, {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
        ports: [{containerPort: 8080, name: http}]
        resources: {limits: {cpu: 500m, memory: 1Gi}}
        readinessProbe: {httpGet: {port: http}}
        volumeMounts: [{name: cache, mountPath: /cache}]
    imagePullSecrets: [{name: registry}]
    volumes: [{name: cache, emptyDir: {}}]
- {kind: PodTemplate, template: &template {metadata: {labels: {app: shop}}, spec: *pod}}
- {kind: Node, spec: {unschedulable: true, podCIDRs: [10.1.0.0/24]}}
- {kind: Deployment, spec: {replicas: 0, selector: &selector {matchLabels: {app: shop}}, template: *template}}
- {kind: ReplicaSet, spec: {selector: *selector, template: *template}}
- {kind: DaemonSet, spec: {selector: *selector, template: *template}}
- kind: StatefulSet
  spec: {selector: *selector, template: *template, volumeClaimTemplates: [{metadata: {name: data}, spec: *claim}]}
- {kind: ControllerRevision, revision: 1, data: {any: [thing]}}
- {kind: Job, spec: &job {template: {spec: {restartPolicy: Never, containers: [{name: job, image: job:1}]}}}}
- {kind: CronJob, spec: {schedule: "@daily", jobTemplate: {spec: *job}}}
- kind: HorizontalPodAutoscaler
  spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}}
- {kind: PodDisruptionBudget, spec: {minAvailable: 50%, selector: *selector}}
- {kind: Ingress, spec: {defaultBackend: {service: {name: shop, port: {number: 80}}}}}
- {kind: IngressClass, spec: {controller: example.com/ingress}}
- {kind: NetworkPolicy, spec: {podSelector: *selector, ingress: [{ports: [{port: 80}]}]}}
- {kind: EndpointSlice, addressType: IPv4, endpoints: [{addresses: [10.1.0.1]}]}
- {kind: Role, rules: &rules [{apiGroups: [""], resources: [pods], verbs: [get]}]}
- {kind: ClusterRole, rules: *rules}
- {kind: RoleBinding, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: shop}, subjects: [{kind: User, name: a}]}
- {kind: Lease, spec: {holderIdentity: one, renewTime: "2030-01-02T03:04:05.123456Z"}}
- {kind: PriorityClass, value: 10}
- {kind: RuntimeClass, handler: runc}
- {kind: StorageClass, provisioner: example.com/disk, parameters: {type: fast}}
- kind: ValidatingAdmissionPolicy
  spec:
    matchConstraints: {resourceRules: [{apiGroups: [example.org], apiVersions: [v1], operations: [CREATE], resources: [none]}]}
    validations: [{expression: "true"}]
