# A sample for this project's README, examples and tests. It is not the upstream file.
#
# It was written from the facts of Gateway API v1: the names, types, bounds and list keys of
# ListenerSet. The descriptions and rules are our own, and the rules are fewer than upstream's.
# For a real cluster, pin the real definition: `cargo crds add gateway`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: listenersets.gateway.networking.k8s.io
  annotations:
    # The server wants this annotation on every definition in a k8s.io group.
    api-approved.kubernetes.io: unapproved, a sample of the crds crate
spec:
  group: gateway.networking.k8s.io
  scope: Namespaced
  names:
    kind: ListenerSet
    listKind: ListenerSetList
    singular: listenerset
    plural: listenersets
    shortNames: [lset]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: Extra listeners for a Gateway, kept in an object of their own so that another team can own them.
          type: object
          required: [spec]
          properties:
            apiVersion: { type: string }
            kind: { type: string }
            metadata: { type: object }
            spec:
              description: Which listeners to add, and to which Gateway.
              type: object
              required: [parentRef, listeners]
              properties:
                parentRef:
                  description: The Gateway that takes these listeners.
                  type: object
                  required: [name]
                  properties:
                    group:
                      <<: &group
                        type: string
                        maxLength: 253
                        pattern: '^([a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*)?$'
                      description: The parent's API group.
                      default: gateway.networking.k8s.io
                    kind:
                      <<: &kind
                        type: string
                        minLength: 1
                        maxLength: 63
                        pattern: '^[A-Za-z]([A-Za-z0-9-]*[A-Za-z0-9])?$'
                      description: The parent's kind.
                      default: Gateway
                    name:
                      <<: &name { type: string, minLength: 1, maxLength: 253 }
                      description: The parent's name.
                    namespace:
                      <<: &namespace
                        type: string
                        minLength: 1
                        maxLength: 63
                        pattern: '^[a-z0-9]([a-z0-9-]*[a-z0-9])?$'
                      description: The parent's namespace, if it is not that of the ListenerSet.
                listeners:
                  description: The ports to open. Each listener may have a different field manager.
                  type: array
                  minItems: 1
                  maxItems: 64
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    description: One port, with the protocol and host that it answers to.
                    type: object
                    required: [name, port, protocol]
                    x-kubernetes-validations:
                      - rule: "!has(self.tls) || !(self.protocol in ['HTTP', 'TCP', 'UDP'])"
                        message: a plain-text protocol takes no tls
                      - rule: "!has(self.hostname) || !(self.protocol in ['TCP', 'UDP'])"
                        message: TCP and UDP carry no hostname to match
                    properties:
                      name:
                        <<: &listener-name
                          type: string
                          minLength: 1
                          maxLength: 253
                          pattern: '^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$'
                        description: What routes and the status call this listener.
                      port:
                        description: The port that clients connect to.
                        type: integer
                        format: int32
                        minimum: 1
                        maximum: 65535
                      protocol:
                        description: "`HTTP`, `HTTPS`, `TLS`, `TCP`, `UDP`, or a vendor's own as `example.com/name`."
                        type: string
                        minLength: 1
                        maxLength: 255
                      hostname:
                        description: The host to answer for, which may start with `*.`. Without it, any host matches.
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: '^(\*\.)?[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$'
                      tls:
                        description: How encrypted connections are handled.
                        type: object
                        x-kubernetes-validations:
                          - rule: "self.mode == 'Passthrough' || has(self.certificateRefs) || has(self.options)"
                            message: terminating TLS takes certificateRefs or options
                        properties:
                          mode:
                            description: Whether the Gateway decrypts the traffic or hands it on as it is.
                            type: string
                            enum: [Terminate, Passthrough]
                            default: Terminate
                          certificateRefs:
                            description: Where the certificates and their keys are kept.
                            type: array
                            maxItems: 64
                            x-kubernetes-list-type: atomic
                            items:
                              description: An object that holds a certificate and its key.
                              type: object
                              required: [name]
                              properties:
                                group: { <<: *group, default: "", description: The holder's API group. }
                                kind: { <<: *kind, default: Secret, description: The holder's kind. }
                                name: { <<: *name, description: The holder's name. }
                                namespace:
                                  <<: *namespace
                                  description: The holder's namespace, if it is not that of the ListenerSet.
                          options:
                            description: Settings that only some implementations know.
                            type: object
                            maxProperties: 16
                            additionalProperties: { type: string, maxLength: 4096 }
                      allowedRoutes:
                        description: Which routes may attach to this listener.
                        type: object
                        default: { namespaces: { from: Same } }
                        properties:
                          kinds:
                            description: The kinds of route to accept. Without it, the protocol decides.
                            type: array
                            maxItems: 8
                            x-kubernetes-list-type: atomic
                            items: &route-kind
                              description: A kind of route.
                              type: object
                              required: [kind]
                              properties:
                                group: { <<: *group, default: gateway.networking.k8s.io, description: The route's API group. }
                                kind: { <<: *kind, description: The route's kind. }
                          namespaces:
                            description: The namespaces to accept routes from.
                            type: object
                            default: { from: Same }
                            properties:
                              from:
                                description: Every namespace, those that `selector` picks, or only that of the ListenerSet.
                                type: string
                                enum: [All, Selector, Same]
                                default: Same
                              selector:
                                description: Picks namespaces by their labels, when `from` is `Selector`.
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  matchLabels:
                                    type: object
                                    additionalProperties: { type: string }
                                  matchExpressions:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required: [key, operator]
                                      properties:
                                        key: { type: string }
                                        operator: { type: string }
                                        values:
                                          type: array
                                          x-kubernetes-list-type: atomic
                                          items: { type: string }
            status:
              description: What the controller made of the spec.
              type: object
              properties:
                conditions:
                  <<: &conditions
                    type: array
                    maxItems: 8
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [type]
                    items:
                      description: One aspect of the state.
                      type: object
                      required: [type, status, reason, message, lastTransitionTime]
                      properties:
                        type: { type: string, maxLength: 316 }
                        status: { type: string, enum: ["True", "False", Unknown] }
                        reason: { type: string, minLength: 1, maxLength: 1024 }
                        message: { type: string, maxLength: 32768 }
                        lastTransitionTime: { type: string, format: date-time }
                        observedGeneration: { type: integer, format: int64, minimum: 0 }
                  description: The state of the set as a whole, such as `Accepted` and `Programmed`.
                listeners:
                  description: The state of each listener.
                  type: array
                  maxItems: 64
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    description: The state of one listener.
                    type: object
                    required: [name, attachedRoutes, conditions]
                    properties:
                      name: { <<: *listener-name, description: The listener's name in the spec. }
                      attachedRoutes:
                        description: How many routes use it.
                        type: integer
                        format: int32
                      supportedKinds:
                        description: The kinds of route that it turned out to accept.
                        type: array
                        maxItems: 8
                        x-kubernetes-list-type: atomic
                        items: *route-kind
                      conditions:
                        <<: *conditions
                        description: The state of this listener, such as `Conflicted`.
