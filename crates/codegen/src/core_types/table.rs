//! The fields of the Kubernetes types that CRDs embed and operators pass along.

/// One type of k8s-openapi's.
pub(crate) struct CoreType {
    /// Its module below `k8s_openapi::api`. The version is always `v1`.
    pub group: &'static str,
    pub name: &'static str,
    /// The keys that every copy has, whichever release it was made from.
    pub(super) always: &'static [(&'static str, Sort)],
    /// The keys that releases have added, or that copies often leave out.
    pub(super) sometimes: &'static [(&'static str, Sort)],
    /// The keys whose own type must be recognised too, where its keys alone say too little.
    pub(super) nested: &'static [(&'static str, &'static str)],
}

/// What a field holds in JSON. One with no sort in the table holds text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Text,
    Bool,
    Integer,
    IntOrText,
    /// A struct or a map.
    Object,
    Texts,
    Integers,
    Objects,
}

macro_rules! core_types {
    ($($group:ident::$name:ident {
        $($always:ident $(: $sort:ident)? $(= $nested:ident)?),* $(| $($sometimes:ident $(: $later_sort:ident)?),*)?
    })*) => {
        pub(super) const CORE_TYPES: &[CoreType] = &[$(CoreType {
            group: stringify!($group),
            name: stringify!($name),
            always: &[$((stringify!($always), [$(Sort::$sort,)? Sort::Text][0])),*],
            sometimes: &[$($((stringify!($sometimes), [$(Sort::$later_sort,)? Sort::Text][0])),*)?],
            nested: &[$($((stringify!($always), stringify!($nested)),)?)*],
        }),*];
    };
}

core_types! {
    core::Affinity { nodeAffinity: Object, podAffinity: Object, podAntiAffinity: Object }
    core::NodeAffinity {
        preferredDuringSchedulingIgnoredDuringExecution: Objects,
        requiredDuringSchedulingIgnoredDuringExecution: Object = NodeSelector
    }
    core::PodAffinity {
        preferredDuringSchedulingIgnoredDuringExecution: Objects,
        requiredDuringSchedulingIgnoredDuringExecution: Objects = PodAffinityTerm
    }
    core::PodAntiAffinity {
        preferredDuringSchedulingIgnoredDuringExecution: Objects,
        requiredDuringSchedulingIgnoredDuringExecution: Objects = PodAffinityTerm
    }
    core::PodAffinityTerm {
        labelSelector: Object, namespaces: Texts, topologyKey
        | matchLabelKeys: Texts, mismatchLabelKeys: Texts, namespaceSelector: Object
    }
    core::WeightedPodAffinityTerm { podAffinityTerm: Object, weight: Integer }
    core::NodeSelector { nodeSelectorTerms: Objects }
    core::NodeSelectorTerm { matchExpressions: Objects, matchFields: Objects }
    core::PreferredSchedulingTerm { preference: Object = NodeSelectorTerm, weight: Integer }
    core::Toleration { effect, key, operator, tolerationSeconds: Integer, value }
    core::TopologySpreadConstraint {
        labelSelector: Object, maxSkew: Integer, topologyKey, whenUnsatisfiable
        | matchLabelKeys: Texts, minDomains: Integer, nodeAffinityPolicy, nodeTaintsPolicy
    }

    core::ResourceRequirements { limits: Object, requests: Object | claims: Objects }
    core::VolumeResourceRequirements { limits: Object, requests: Object | claims: Objects }
    core::EnvVar { name, value, valueFrom: Object = EnvVarSource }
    core::EnvVarSource {
        configMapKeyRef: Object, fieldRef: Object, resourceFieldRef: Object, secretKeyRef: Object
        | fileKeyRef: Object
    }
    core::EnvFromSource { configMapRef: Object, prefix, secretRef: Object }
    core::Container {
        args: Texts, command: Texts, env: Objects, image, name, resources: Object, volumeMounts: Objects
        | envFrom: Objects, imagePullPolicy, lifecycle: Object, livenessProbe: Object, ports: Objects,
          readinessProbe: Object, resizePolicy: Objects, restartPolicy, restartPolicyRules: Objects,
          securityContext: Object, startupProbe: Object, stdin: Bool, stdinOnce: Bool, terminationMessagePath,
          terminationMessagePolicy, tty: Bool, volumeDevices: Objects, workingDir
    }
    core::ContainerPort { containerPort: Integer, name, protocol | hostIP, hostPort: Integer }
    core::Lifecycle { postStart: Object, preStop: Object | stopSignal }
    core::Probe {
        exec: Object, failureThreshold: Integer, httpGet: Object, initialDelaySeconds: Integer, periodSeconds: Integer,
        successThreshold: Integer, tcpSocket: Object, timeoutSeconds: Integer
        | grpc: Object, terminationGracePeriodSeconds: Integer
    }
    core::SecurityContext {
        allowPrivilegeEscalation: Bool, capabilities: Object, readOnlyRootFilesystem: Bool, runAsNonRoot: Bool,
        runAsUser: Integer
        | appArmorProfile: Object, privileged: Bool, procMount, runAsGroup: Integer, seLinuxOptions: Object,
          seccompProfile: Object, windowsOptions: Object
    }
    core::PodSecurityContext {
        fsGroup: Integer, runAsNonRoot: Bool, runAsUser: Integer, supplementalGroups: Integers
        | appArmorProfile: Object, fsGroupChangePolicy, runAsGroup: Integer, seLinuxChangePolicy,
          seLinuxOptions: Object, seccompProfile: Object, supplementalGroupsPolicy, sysctls: Objects,
          windowsOptions: Object
    }
    core::SeccompProfile { localhostProfile, type }

    core::Volume {
        configMap: Object, emptyDir: Object, name, persistentVolumeClaim: Object, secret: Object
        | awsElasticBlockStore: Object, azureDisk: Object, azureFile: Object, cephfs: Object, cinder: Object,
          csi: Object, downwardAPI: Object, ephemeral: Object, fc: Object, flexVolume: Object, flocker: Object,
          gcePersistentDisk: Object, gitRepo: Object, glusterfs: Object, hostPath: Object, image: Object, iscsi: Object,
          nfs: Object, photonPersistentDisk: Object, portworxVolume: Object, projected: Object, quobyte: Object,
          rbd: Object, scaleIO: Object, storageos: Object, vsphereVolume: Object
    }
    core::EmptyDirVolumeSource { medium, sizeLimit: IntOrText | mode: Integer }
    core::VolumeMount {
        mountPath, name, readOnly: Bool, subPath
        | bindMountOptions: Texts, mountPropagation, recursiveReadOnly, subPathExpr
    }
    core::VolumeDevice { devicePath, name }
    core::PersistentVolumeClaimSpec {
        accessModes: Texts, resources: Object, selector: Object, storageClassName, volumeMode, volumeName
        | dataSource: Object, dataSourceRef: Object, volumeAttributesClassName
    }
    core::PersistentVolumeClaimTemplate { metadata: Object, spec: Object = PersistentVolumeClaimSpec }
    core::PersistentVolumeClaim {
        apiVersion, kind, metadata: Object, spec: Object = PersistentVolumeClaimSpec
        | status: Object
    }

    core::PodSpec {
        containers: Objects, imagePullSecrets: Objects, nodeSelector: Object, serviceAccountName, tolerations: Objects,
        volumes: Objects
        | activeDeadlineSeconds: Integer, affinity: Object, automountServiceAccountToken: Bool, dnsConfig: Object,
          dnsPolicy, enableServiceLinks: Bool, ephemeralContainers: Objects, evictionResponders: Objects,
          hostAliases: Objects, hostIPC: Bool, hostNetwork: Bool, hostPID: Bool, hostUsers: Bool, hostname,
          hostnameOverride, initContainers: Objects, nodeName, os: Object, overhead: Object, preemptionPolicy,
          priority: Integer, priorityClassName, readinessGates: Objects, resourceClaims: Objects, resources: Object,
          restartPolicy, runtimeClassName, schedulerName, schedulingGates: Objects, schedulingGroup: Object,
          securityContext: Object, serviceAccount, setHostnameAsFQDN: Bool, shareProcessNamespace: Bool, subdomain,
          terminationGracePeriodSeconds: Integer, topologySpreadConstraints: Objects
    }
    core::PodTemplateSpec { metadata: Object, spec: Object = PodSpec }
    core::PodDNSConfig { nameservers: Texts, options: Objects, searches: Texts }
    core::HostAlias { hostnames: Texts, ip }
    core::ServiceSpec {
        clusterIP, ports: Objects, selector: Object, type
        | allocateLoadBalancerNodePorts: Bool, clusterIPs: Texts, externalIPs: Texts, externalName,
          externalTrafficPolicy, healthCheckNodePort: Integer, internalTrafficPolicy, ipFamilies: Texts, ipFamily,
          ipFamilyPolicy, loadBalancerClass, loadBalancerIP, loadBalancerSourceRanges: Texts,
          publishNotReadyAddresses: Bool, sessionAffinity, sessionAffinityConfig: Object, topologyKeys: Texts,
          trafficDistribution
    }
    core::ServicePort { name, nodePort: Integer, port: Integer, protocol, targetPort: IntOrText | appProtocol }
    batch::JobSpec {
        backoffLimit: Integer, completions: Integer, parallelism: Integer, template: Object
        | activeDeadlineSeconds: Integer, backoffLimitPerIndex: Integer, completionMode, managedBy,
          manualSelector: Bool, maxFailedIndexes: Integer, podFailurePolicy: Object, podReplacementPolicy,
          scheduling: Object, selector: Object, successPolicy: Object, suspend: Bool, ttlSecondsAfterFinished: Integer
    }
    batch::JobTemplateSpec { metadata: Object, spec: Object = JobSpec }

    core::ConfigMapKeySelector { key, name, optional: Bool }
    core::SecretKeySelector { key, name, optional: Bool }
    core::ObjectFieldSelector { apiVersion, fieldPath }
    core::ResourceFieldSelector { containerName, divisor: IntOrText, resource }
    core::LocalObjectReference { name }
    core::SecretReference { name, namespace }
    core::TypedLocalObjectReference { apiGroup, kind, name }
    core::TypedObjectReference { apiGroup, kind, name, namespace }
    core::ObjectReference { apiVersion, fieldPath, kind, name, namespace, resourceVersion, uid }
}
