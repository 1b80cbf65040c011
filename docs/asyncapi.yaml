asyncapi: 3.0.0
info:
  title: Fleetline
  version: 0.1.0
  description: 'Commands, queries and work requests are NATS requests with a JSON body. A command may also be plainly
    published or, where it has a queue subject, left in JetStream: its outcome is then an event. Events are CloudEvents,
    in the stream FLEETLINE_EVENTS.'
defaultContentType: application/json
channels:
  policy.GetForecast:
    address: fleetline.query.policy.GetForecast
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetForecast'
  policy.GetForecast.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Forecast'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetUpgradeGraph:
    address: fleetline.query.policy.GetUpgradeGraph
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetUpgradeGraph'
  policy.GetUpgradeGraph.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/UpgradeGraph'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetCalendar:
    address: fleetline.query.policy.GetCalendar
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetCalendar'
  policy.GetCalendar.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Calendar'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.SetFreeze:
    address: fleetline.cmd.policy.SetFreeze
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetFreeze'
  policy.SetFreeze.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Freezes'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.SetFreeze.queue:
    address: fleetline.queue.policy.SetFreeze
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetFreeze'
  policy.LiftFreeze:
    address: fleetline.cmd.policy.LiftFreeze
    messages:
      request:
        payload:
          $ref: '#/components/schemas/LiftFreeze'
  policy.LiftFreeze.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Freezes'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.LiftFreeze.queue:
    address: fleetline.queue.policy.LiftFreeze
    messages:
      request:
        payload:
          $ref: '#/components/schemas/LiftFreeze'
  policy.ListFreezes:
    address: fleetline.query.policy.ListFreezes
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListFreezes'
  policy.ListFreezes.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Freezes'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetInstance:
    address: fleetline.query.policy.GetInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetInstance'
  policy.GetInstance.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ListInstances:
    address: fleetline.query.policy.ListInstances
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListInstances'
  policy.ListInstances.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/InstancePage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.CountInstances:
    address: fleetline.query.policy.CountInstances
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CountInstances'
  policy.CountInstances.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/InstanceCounts'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.PreviewWindow:
    address: fleetline.query.policy.PreviewWindow
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PreviewWindow'
  policy.PreviewWindow.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/WindowPreview'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.OnboardInstance:
    address: fleetline.cmd.policy.OnboardInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/OnboardInstance'
  policy.OnboardInstance.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.OnboardInstance.queue:
    address: fleetline.queue.policy.OnboardInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/OnboardInstance'
  policy.UpdateInstance:
    address: fleetline.cmd.policy.UpdateInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/UpdateInstance'
  policy.UpdateInstance.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.UpdateInstance.queue:
    address: fleetline.queue.policy.UpdateInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/UpdateInstance'
  policy.UpdateInstances:
    address: fleetline.cmd.policy.UpdateInstances
    messages:
      request:
        payload:
          $ref: '#/components/schemas/UpdateInstances'
  policy.UpdateInstances.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Selected'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.UpdateInstances.queue:
    address: fleetline.queue.policy.UpdateInstances
    messages:
      request:
        payload:
          $ref: '#/components/schemas/UpdateInstances'
  policy.RemoveInstance:
    address: fleetline.cmd.policy.RemoveInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveInstance'
  policy.RemoveInstance.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.RemoveInstance.queue:
    address: fleetline.queue.policy.RemoveInstance
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveInstance'
  policy.ConfigureProduct:
    address: fleetline.cmd.policy.ConfigureProduct
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfigureProduct'
  policy.ConfigureProduct.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Product'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ConfigureProduct.queue:
    address: fleetline.queue.policy.ConfigureProduct
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfigureProduct'
  policy.SetSupportedVersions:
    address: fleetline.cmd.policy.SetSupportedVersions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetSupportedVersions'
  policy.SetSupportedVersions.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ListUpdate'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.SetSupportedVersions.queue:
    address: fleetline.queue.policy.SetSupportedVersions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetSupportedVersions'
  policy.ScheduleRemoval:
    address: fleetline.cmd.policy.ScheduleRemoval
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ScheduleRemoval'
  policy.ScheduleRemoval.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/SupportedVersions'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ScheduleRemoval.queue:
    address: fleetline.queue.policy.ScheduleRemoval
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ScheduleRemoval'
  policy.ListProducts:
    address: fleetline.query.policy.ListProducts
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListProducts'
  policy.ListProducts.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Product_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetSupportedVersions:
    address: fleetline.query.policy.GetSupportedVersions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetSupportedVersions'
  policy.GetSupportedVersions.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/SupportedVersions'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.PauseVersion:
    address: fleetline.cmd.policy.PauseVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PauseVersion'
  policy.PauseVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Rollouts'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.PauseVersion.queue:
    address: fleetline.queue.policy.PauseVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PauseVersion'
  policy.ResumeVersion:
    address: fleetline.cmd.policy.ResumeVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ResumeVersion'
  policy.ResumeVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Rollouts'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ResumeVersion.queue:
    address: fleetline.queue.policy.ResumeVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ResumeVersion'
  policy.GetRollouts:
    address: fleetline.query.policy.GetRollouts
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetRollouts'
  policy.GetRollouts.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Rollouts'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.RequestUpgrade:
    address: fleetline.cmd.policy.RequestUpgrade
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RequestUpgrade'
  policy.RequestUpgrade.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.RequestUpgrade.queue:
    address: fleetline.queue.policy.RequestUpgrade
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RequestUpgrade'
  policy.CancelUpgrade:
    address: fleetline.cmd.policy.CancelUpgrade
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CancelUpgrade'
  policy.CancelUpgrade.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Instance'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.CancelUpgrade.queue:
    address: fleetline.queue.policy.CancelUpgrade
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CancelUpgrade'
  policy.ReadEvents:
    address: fleetline.query.policy.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  policy.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.CatchUp:
    address: fleetline.query.policy.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  policy.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.GetStatus:
    address: fleetline.query.policy.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  policy.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.Resume:
    address: fleetline.cmd.policy.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  policy.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.Resume.queue:
    address: fleetline.queue.policy.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  policy.ListParked:
    address: fleetline.query.policy.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  policy.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ReplayParked:
    address: fleetline.cmd.policy.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  policy.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.ReplayParked.queue:
    address: fleetline.queue.policy.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  policy.DiscardParked:
    address: fleetline.cmd.policy.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  policy.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.DiscardParked.queue:
    address: fleetline.queue.policy.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  policy.GetKeys:
    address: fleetline.query.policy.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  policy.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.RotateKey:
    address: fleetline.cmd.policy.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  policy.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.RotateKey.queue:
    address: fleetline.queue.policy.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  config.DeployVersion:
    address: fleetline.cmd.config.DeployVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DeployVersion'
  config.DeployVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Revision'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.DeployVersion.queue:
    address: fleetline.queue.config.DeployVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DeployVersion'
  config.FetchBundle:
    address: fleetline.work.config.FetchBundle
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FetchBundle'
  config.FetchBundle.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Bundle'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.FetchDraft:
    address: fleetline.work.config.FetchDraft
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FetchDraft'
  config.FetchDraft.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Draft'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetConfigForm:
    address: fleetline.query.config.GetConfigForm
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetConfigForm'
  config.GetConfigForm.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Form'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.PreviewConfig:
    address: fleetline.query.config.PreviewConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PreviewConfig'
  config.PreviewConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ConfigPreview'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.RevealConfig:
    address: fleetline.cmd.config.RevealConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RevealConfig'
  config.RevealConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Config'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetConfig:
    address: fleetline.query.config.GetConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetConfig'
  config.GetConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Config'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ListVersions:
    address: fleetline.query.config.ListVersions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListVersions'
  config.ListVersions.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_AppVersion_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ListConfigHistory:
    address: fleetline.query.config.ListConfigHistory
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListConfigHistory'
  config.ListConfigHistory.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_HistoryEntry_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.DiffConfig:
    address: fleetline.query.config.DiffConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiffConfig'
  config.DiffConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Diff'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.PublishRelease:
    address: fleetline.cmd.config.PublishRelease
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PublishRelease'
  config.PublishRelease.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Release'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ListReleases:
    address: fleetline.query.config.ListReleases
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListReleases'
  config.ListReleases.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_PublishedRelease_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.PrepareVersion:
    address: fleetline.cmd.config.PrepareVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PrepareVersion'
  config.PrepareVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Revision'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.PrepareVersion.queue:
    address: fleetline.queue.config.PrepareVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PrepareVersion'
  config.SaveConfig:
    address: fleetline.cmd.config.SaveConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SaveConfig'
  config.SaveConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Revision'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.RestoreConfig:
    address: fleetline.cmd.config.RestoreConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RestoreConfig'
  config.RestoreConfig.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Revision'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.RestoreConfig.queue:
    address: fleetline.queue.config.RestoreConfig
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RestoreConfig'
  config.DownloadVersion:
    address: fleetline.cmd.config.DownloadVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DownloadVersion'
  config.DownloadVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Archive'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.UploadVersion:
    address: fleetline.cmd.config.UploadVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/UploadVersion'
  config.UploadVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Revision'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ReadEvents:
    address: fleetline.query.config.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  config.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.CatchUp:
    address: fleetline.query.config.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  config.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.GetStatus:
    address: fleetline.query.config.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  config.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.Resume:
    address: fleetline.cmd.config.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  config.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.Resume.queue:
    address: fleetline.queue.config.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  config.ListParked:
    address: fleetline.query.config.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  config.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ReplayParked:
    address: fleetline.cmd.config.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  config.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.ReplayParked.queue:
    address: fleetline.queue.config.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  config.DiscardParked:
    address: fleetline.cmd.config.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  config.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.DiscardParked.queue:
    address: fleetline.queue.config.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  config.GetKeys:
    address: fleetline.query.config.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  config.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.RotateKey:
    address: fleetline.cmd.config.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  config.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  config.RotateKey.queue:
    address: fleetline.queue.config.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  stage.CompareTargets:
    address: fleetline.cmd.stage.CompareTargets
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CompareTargets'
  stage.CompareTargets.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Begun'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.CompareTargets.queue:
    address: fleetline.queue.stage.CompareTargets
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CompareTargets'
  stage.ListComparisons:
    address: fleetline.query.stage.ListComparisons
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListComparisons'
  stage.ListComparisons.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ComparisonPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RollBack:
    address: fleetline.cmd.stage.RollBack
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RollBack'
  stage.RollBack.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Numbered'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RollBack.queue:
    address: fleetline.queue.stage.RollBack
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RollBack'
  stage.RetryStage:
    address: fleetline.cmd.stage.RetryStage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RetryStage'
  stage.RetryStage.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Numbered'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RetryStage.queue:
    address: fleetline.queue.stage.RetryStage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RetryStage'
  stage.ConfirmActivation:
    address: fleetline.cmd.stage.ConfirmActivation
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfirmActivation'
  stage.ConfirmActivation.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ConfirmActivation.queue:
    address: fleetline.queue.stage.ConfirmActivation
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfirmActivation'
  stage.AcquireUsage:
    address: fleetline.cmd.stage.AcquireUsage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AcquireUsage'
  stage.AcquireUsage.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.AcquireUsage.queue:
    address: fleetline.queue.stage.AcquireUsage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/AcquireUsage'
  stage.ReleaseUsage:
    address: fleetline.cmd.stage.ReleaseUsage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReleaseUsage'
  stage.ReleaseUsage.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReleaseUsage.queue:
    address: fleetline.queue.stage.ReleaseUsage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReleaseUsage'
  stage.RevealFailure:
    address: fleetline.cmd.stage.RevealFailure
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RevealFailure'
  stage.RevealFailure.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Failure'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.GetStageVersion:
    address: fleetline.query.stage.GetStageVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStageVersion'
  stage.GetStageVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/StageVersion'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ListMigrations:
    address: fleetline.query.stage.ListMigrations
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListMigrations'
  stage.ListMigrations.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_LedgerEntry_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.GetStage:
    address: fleetline.query.stage.GetStage
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStage'
  stage.GetStage.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Stage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ListStageVersions:
    address: fleetline.query.stage.ListStageVersions
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListStageVersions'
  stage.ListStageVersions.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_StageVersion_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.FetchStanding:
    address: fleetline.work.stage.FetchStanding
    messages:
      request:
        payload:
          $ref: '#/components/schemas/FetchStanding'
  stage.FetchStanding.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Standing'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ClaimWork:
    address: fleetline.work.stage.ClaimWork
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ClaimWork'
  stage.ClaimWork.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Claimed'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ExtendLease:
    address: fleetline.work.stage.ExtendLease
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ExtendLease'
  stage.ExtendLease.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Lease'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReportWork:
    address: fleetline.work.stage.ReportWork
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportWork'
  stage.ReportWork.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Receipt'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReadEvents:
    address: fleetline.query.stage.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  stage.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.CatchUp:
    address: fleetline.query.stage.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  stage.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.GetStatus:
    address: fleetline.query.stage.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  stage.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.Resume:
    address: fleetline.cmd.stage.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  stage.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.Resume.queue:
    address: fleetline.queue.stage.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  stage.ListParked:
    address: fleetline.query.stage.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  stage.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReplayParked:
    address: fleetline.cmd.stage.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  stage.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.ReplayParked.queue:
    address: fleetline.queue.stage.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  stage.DiscardParked:
    address: fleetline.cmd.stage.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  stage.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.DiscardParked.queue:
    address: fleetline.queue.stage.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  stage.GetKeys:
    address: fleetline.query.stage.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  stage.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RotateKey:
    address: fleetline.cmd.stage.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  stage.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  stage.RotateKey.queue:
    address: fleetline.queue.stage.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  routing.ConfigureRouting:
    address: fleetline.cmd.routing.ConfigureRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfigureRouting'
  routing.ConfigureRouting.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Routing'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ConfigureRouting.queue:
    address: fleetline.queue.routing.ConfigureRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ConfigureRouting'
  routing.ReapplyRouting:
    address: fleetline.cmd.routing.ReapplyRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReapplyRouting'
  routing.ReapplyRouting.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Routing'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ReapplyRouting.queue:
    address: fleetline.queue.routing.ReapplyRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReapplyRouting'
  routing.GetRouting:
    address: fleetline.query.routing.GetRouting
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetRouting'
  routing.GetRouting.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Routing'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.CheckConsoleVersion:
    address: fleetline.query.routing.CheckConsoleVersion
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CheckConsoleVersion'
  routing.CheckConsoleVersion.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ConsoleCheck'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ExplainRoute:
    address: fleetline.query.routing.ExplainRoute
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ExplainRoute'
  routing.ExplainRoute.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Route'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ClaimWork:
    address: fleetline.work.routing.ClaimWork
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ClaimWork'
  routing.ClaimWork.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Claimed'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ExtendLease:
    address: fleetline.work.routing.ExtendLease
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ExtendLease'
  routing.ExtendLease.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Lease'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ReportWork:
    address: fleetline.work.routing.ReportWork
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReportWork'
  routing.ReportWork.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Receipt'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ReadEvents:
    address: fleetline.query.routing.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  routing.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.CatchUp:
    address: fleetline.query.routing.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  routing.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.GetStatus:
    address: fleetline.query.routing.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  routing.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.Resume:
    address: fleetline.cmd.routing.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  routing.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.Resume.queue:
    address: fleetline.queue.routing.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  routing.ListParked:
    address: fleetline.query.routing.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  routing.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ReplayParked:
    address: fleetline.cmd.routing.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  routing.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.ReplayParked.queue:
    address: fleetline.queue.routing.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  routing.DiscardParked:
    address: fleetline.cmd.routing.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  routing.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.DiscardParked.queue:
    address: fleetline.queue.routing.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  routing.GetKeys:
    address: fleetline.query.routing.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  routing.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.RotateKey:
    address: fleetline.cmd.routing.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  routing.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  routing.RotateKey.queue:
    address: fleetline.queue.routing.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  notifier.ListNotices:
    address: fleetline.query.notifier.ListNotices
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListNotices'
  notifier.ListNotices.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Notice_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.SetDestination:
    address: fleetline.cmd.notifier.SetDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/SetDestination'
  notifier.SetDestination.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Destination'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.RemoveDestination:
    address: fleetline.cmd.notifier.RemoveDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveDestination'
  notifier.RemoveDestination.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.RemoveDestination.queue:
    address: fleetline.queue.notifier.RemoveDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RemoveDestination'
  notifier.ProbeDestination:
    address: fleetline.cmd.notifier.ProbeDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ProbeDestination'
  notifier.ProbeDestination.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Delivery'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ProbeDestination.queue:
    address: fleetline.queue.notifier.ProbeDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ProbeDestination'
  notifier.RetryDestination:
    address: fleetline.cmd.notifier.RetryDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RetryDestination'
  notifier.RetryDestination.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Destination'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.RetryDestination.queue:
    address: fleetline.queue.notifier.RetryDestination
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RetryDestination'
  notifier.PauseSending:
    address: fleetline.cmd.notifier.PauseSending
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PauseSending'
  notifier.PauseSending.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Sending'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.PauseSending.queue:
    address: fleetline.queue.notifier.PauseSending
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PauseSending'
  notifier.ResumeSending:
    address: fleetline.cmd.notifier.ResumeSending
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ResumeSending'
  notifier.ResumeSending.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Sending'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ResumeSending.queue:
    address: fleetline.queue.notifier.ResumeSending
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ResumeSending'
  notifier.GetSending:
    address: fleetline.query.notifier.GetSending
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetSending'
  notifier.GetSending.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Sending'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ListDestinations:
    address: fleetline.query.notifier.ListDestinations
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListDestinations'
  notifier.ListDestinations.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Destination_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ListDeliveries:
    address: fleetline.query.notifier.ListDeliveries
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListDeliveries'
  notifier.ListDeliveries.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Delivery_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.GetDelivery:
    address: fleetline.query.notifier.GetDelivery
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetDelivery'
  notifier.GetDelivery.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Delivery'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ReadEvents:
    address: fleetline.query.notifier.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  notifier.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.CatchUp:
    address: fleetline.query.notifier.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  notifier.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.GetStatus:
    address: fleetline.query.notifier.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  notifier.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.Resume:
    address: fleetline.cmd.notifier.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  notifier.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.Resume.queue:
    address: fleetline.queue.notifier.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  notifier.ListParked:
    address: fleetline.query.notifier.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  notifier.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ReplayParked:
    address: fleetline.cmd.notifier.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  notifier.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.ReplayParked.queue:
    address: fleetline.queue.notifier.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  notifier.DiscardParked:
    address: fleetline.cmd.notifier.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  notifier.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.DiscardParked.queue:
    address: fleetline.queue.notifier.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  notifier.GetKeys:
    address: fleetline.query.notifier.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  notifier.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.RotateKey:
    address: fleetline.cmd.notifier.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  notifier.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  notifier.RotateKey.queue:
    address: fleetline.queue.notifier.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  dashboard.IssueToken:
    address: fleetline.cmd.dashboard.IssueToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/IssueToken'
  dashboard.IssueToken.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/IssuedToken'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.IssueToken.queue:
    address: fleetline.queue.dashboard.IssueToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/IssueToken'
  dashboard.RevokeToken:
    address: fleetline.cmd.dashboard.RevokeToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RevokeToken'
  dashboard.RevokeToken.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Token'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.RevokeToken.queue:
    address: fleetline.queue.dashboard.RevokeToken
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RevokeToken'
  dashboard.ListTokens:
    address: fleetline.query.dashboard.ListTokens
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListTokens'
  dashboard.ListTokens.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_Token_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ReadEvents:
    address: fleetline.query.dashboard.ReadEvents
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReadEvents'
  dashboard.ReadEvents.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/LogPage'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.CatchUp:
    address: fleetline.query.dashboard.CatchUp
    messages:
      request:
        payload:
          $ref: '#/components/schemas/CatchUp'
  dashboard.CatchUp.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/CaughtUp'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.GetStatus:
    address: fleetline.query.dashboard.GetStatus
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetStatus'
  dashboard.GetStatus.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/ServiceStatus'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.Resume:
    address: fleetline.cmd.dashboard.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  dashboard.Resume.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.Resume.queue:
    address: fleetline.queue.dashboard.Resume
    messages:
      request:
        payload:
          $ref: '#/components/schemas/Resume'
  dashboard.ListParked:
    address: fleetline.query.dashboard.ListParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ListParked'
  dashboard.ListParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Page_ParkedEvent_'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ReplayParked:
    address: fleetline.cmd.dashboard.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  dashboard.ReplayParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.ReplayParked.queue:
    address: fleetline.queue.dashboard.ReplayParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/ReplayParked'
  dashboard.DiscardParked:
    address: fleetline.cmd.dashboard.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  dashboard.DiscardParked.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.DiscardParked.queue:
    address: fleetline.queue.dashboard.DiscardParked
    messages:
      request:
        payload:
          $ref: '#/components/schemas/DiscardParked'
  dashboard.GetKeys:
    address: fleetline.query.dashboard.GetKeys
    messages:
      request:
        payload:
          $ref: '#/components/schemas/GetKeys'
  dashboard.GetKeys.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Keys'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.RotateKey:
    address: fleetline.cmd.dashboard.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  dashboard.RotateKey.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Done'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  dashboard.RotateKey.queue:
    address: fleetline.queue.dashboard.RotateKey
    messages:
      request:
        payload:
          $ref: '#/components/schemas/RotateKey'
  deployer.PreviewDeployment:
    address: fleetline.cmd.deployer.PreviewDeployment
    messages:
      request:
        payload:
          $ref: '#/components/schemas/PreviewDeployment'
  deployer.PreviewDeployment.reply:
    address: null
    messages:
      success:
        payload:
          type: object
          properties:
            ok:
              const: true
            result:
              $ref: '#/components/schemas/Preview'
          required:
          - ok
          - result
      refusal:
        payload:
          type: object
          properties:
            ok:
              const: false
            error:
              $ref: '#/components/schemas/Error'
          required:
          - ok
          - error
  policy.VersionOffered:
    address: fleetline.evt.policy.VersionOffered.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionOffered
              data:
                $ref: '#/components/schemas/VersionOffered'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.DeprecationAnnounced:
    address: fleetline.evt.policy.DeprecationAnnounced.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.DeprecationAnnounced
              data:
                $ref: '#/components/schemas/DeprecationAnnounced'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RemovalAnnounced:
    address: fleetline.evt.policy.RemovalAnnounced.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RemovalAnnounced
              data:
                $ref: '#/components/schemas/RemovalAnnounced'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RemovalApproaching:
    address: fleetline.evt.policy.RemovalApproaching.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RemovalApproaching
              data:
                $ref: '#/components/schemas/RemovalApproaching'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RemovalCalledOff:
    address: fleetline.evt.policy.RemovalCalledOff.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RemovalCalledOff
              data:
                $ref: '#/components/schemas/RemovalCalledOff'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.WindowMissed:
    address: fleetline.evt.policy.WindowMissed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.WindowMissed
              data:
                $ref: '#/components/schemas/WindowMissed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ProductFreezesChanged:
    address: fleetline.evt.policy.ProductFreezesChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ProductFreezesChanged
              data:
                $ref: '#/components/schemas/ProductFreezesChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceFreezesChanged:
    address: fleetline.evt.policy.InstanceFreezesChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceFreezesChanged
              data:
                $ref: '#/components/schemas/InstanceFreezesChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceStatusChanged:
    address: fleetline.evt.policy.InstanceStatusChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceStatusChanged
              data:
                $ref: '#/components/schemas/InstanceStatusChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceOnboarded:
    address: fleetline.evt.policy.InstanceOnboarded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceOnboarded
              data:
                $ref: '#/components/schemas/InstanceOnboarded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceUpdated:
    address: fleetline.evt.policy.InstanceUpdated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceUpdated
              data:
                $ref: '#/components/schemas/InstanceUpdated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstancesUpdated:
    address: fleetline.evt.policy.InstancesUpdated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstancesUpdated
              data:
                $ref: '#/components/schemas/InstancesUpdated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstallRetargeted:
    address: fleetline.evt.policy.InstallRetargeted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstallRetargeted
              data:
                $ref: '#/components/schemas/InstallRetargeted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceRemovalStarted:
    address: fleetline.evt.policy.InstanceRemovalStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceRemovalStarted
              data:
                $ref: '#/components/schemas/InstanceRemovalStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.InstanceRemoved:
    address: fleetline.evt.policy.InstanceRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.InstanceRemoved
              data:
                $ref: '#/components/schemas/InstanceRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.ProductConfigured:
    address: fleetline.evt.policy.ProductConfigured.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.ProductConfigured
              data:
                $ref: '#/components/schemas/ProductConfigured'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.VersionSupported:
    address: fleetline.evt.policy.VersionSupported.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionSupported
              data:
                $ref: '#/components/schemas/VersionSupported'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.VersionDeprecated:
    address: fleetline.evt.policy.VersionDeprecated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionDeprecated
              data:
                $ref: '#/components/schemas/VersionDeprecated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.RemovalScheduled:
    address: fleetline.evt.policy.RemovalScheduled.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.RemovalScheduled
              data:
                $ref: '#/components/schemas/RemovalScheduled'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.VersionRemoved:
    address: fleetline.evt.policy.VersionRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionRemoved
              data:
                $ref: '#/components/schemas/VersionRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.SupportedVersionsChanged:
    address: fleetline.evt.policy.SupportedVersionsChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.SupportedVersionsChanged
              data:
                $ref: '#/components/schemas/SupportedVersionsChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.VersionPaused:
    address: fleetline.evt.policy.VersionPaused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionPaused
              data:
                $ref: '#/components/schemas/VersionPaused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.VersionResumed:
    address: fleetline.evt.policy.VersionResumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.VersionResumed
              data:
                $ref: '#/components/schemas/VersionResumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.NextStepChanged:
    address: fleetline.evt.policy.NextStepChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.NextStepChanged
              data:
                $ref: '#/components/schemas/NextStepChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeScheduled:
    address: fleetline.evt.policy.UpgradeScheduled.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeScheduled
              data:
                $ref: '#/components/schemas/UpgradeScheduled'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeStarted:
    address: fleetline.evt.policy.UpgradeStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeStarted
              data:
                $ref: '#/components/schemas/UpgradeStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeCompleted:
    address: fleetline.evt.policy.UpgradeCompleted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeCompleted
              data:
                $ref: '#/components/schemas/UpgradeCompleted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeFailed:
    address: fleetline.evt.policy.UpgradeFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeFailed
              data:
                $ref: '#/components/schemas/UpgradeFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeCancelled:
    address: fleetline.evt.policy.UpgradeCancelled.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeCancelled
              data:
                $ref: '#/components/schemas/UpgradeCancelled'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.UpgradeBlocked:
    address: fleetline.evt.policy.UpgradeBlocked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.UpgradeBlocked
              data:
                $ref: '#/components/schemas/UpgradeBlocked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.StoreRestored:
    address: fleetline.evt.policy.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.Resumed:
    address: fleetline.evt.policy.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.EventParked:
    address: fleetline.evt.policy.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.EventUnparked:
    address: fleetline.evt.policy.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.KeyRotationStarted:
    address: fleetline.evt.policy.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.KeyRotated:
    address: fleetline.evt.policy.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.CommandSucceeded:
    address: fleetline.evt.policy.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  policy.CommandRejected:
    address: fleetline.evt.policy.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.policy.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ConfigRequired:
    address: fleetline.evt.config.ConfigRequired.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ConfigRequired
              data:
                $ref: '#/components/schemas/ConfigRequired'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ConfigSatisfied:
    address: fleetline.evt.config.ConfigSatisfied.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ConfigSatisfied
              data:
                $ref: '#/components/schemas/ConfigSatisfied'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.DeploymentRequested:
    address: fleetline.evt.config.DeploymentRequested.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.DeploymentRequested
              data:
                $ref: '#/components/schemas/DeploymentRequested'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.DeploymentRefused:
    address: fleetline.evt.config.DeploymentRefused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.DeploymentRefused
              data:
                $ref: '#/components/schemas/DeploymentRefused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.MigrationsAdopted:
    address: fleetline.evt.config.MigrationsAdopted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.MigrationsAdopted
              data:
                $ref: '#/components/schemas/MigrationsAdopted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ReleasePublished:
    address: fleetline.evt.config.ReleasePublished.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ReleasePublished
              data:
                $ref: '#/components/schemas/ReleasePublished'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.AppVersionCreated:
    address: fleetline.evt.config.AppVersionCreated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.AppVersionCreated
              data:
                $ref: '#/components/schemas/AppVersionCreated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ConfigSaved:
    address: fleetline.evt.config.ConfigSaved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ConfigSaved
              data:
                $ref: '#/components/schemas/ConfigSaved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.ConfigRestored:
    address: fleetline.evt.config.ConfigRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.ConfigRestored
              data:
                $ref: '#/components/schemas/ConfigRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.StoreRestored:
    address: fleetline.evt.config.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.Resumed:
    address: fleetline.evt.config.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.EventParked:
    address: fleetline.evt.config.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.EventUnparked:
    address: fleetline.evt.config.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.KeyRotationStarted:
    address: fleetline.evt.config.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.KeyRotated:
    address: fleetline.evt.config.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.CommandSucceeded:
    address: fleetline.evt.config.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  config.CommandRejected:
    address: fleetline.evt.config.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.config.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.TargetCompared:
    address: fleetline.evt.stage.TargetCompared.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.TargetCompared
              data:
                $ref: '#/components/schemas/TargetCompared'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageCreated:
    address: fleetline.evt.stage.StageCreated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageCreated
              data:
                $ref: '#/components/schemas/StageCreated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionCreated:
    address: fleetline.evt.stage.StageVersionCreated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionCreated
              data:
                $ref: '#/components/schemas/StageVersionCreated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionActivated:
    address: fleetline.evt.stage.StageVersionActivated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionActivated
              data:
                $ref: '#/components/schemas/StageVersionActivated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionFailed:
    address: fleetline.evt.stage.StageVersionFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionFailed
              data:
                $ref: '#/components/schemas/StageVersionFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionRetried:
    address: fleetline.evt.stage.StageVersionRetried.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionRetried
              data:
                $ref: '#/components/schemas/StageVersionRetried'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionSuperseded:
    address: fleetline.evt.stage.StageVersionSuperseded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionSuperseded
              data:
                $ref: '#/components/schemas/StageVersionSuperseded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionRetired:
    address: fleetline.evt.stage.StageVersionRetired.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionRetired
              data:
                $ref: '#/components/schemas/StageVersionRetired'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageVersionCollected:
    address: fleetline.evt.stage.StageVersionCollected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageVersionCollected
              data:
                $ref: '#/components/schemas/StageVersionCollected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.VectorDeploymentChanged:
    address: fleetline.evt.stage.VectorDeploymentChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.VectorDeploymentChanged
              data:
                $ref: '#/components/schemas/VectorDeploymentChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.MigrationChanged:
    address: fleetline.evt.stage.MigrationChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.MigrationChanged
              data:
                $ref: '#/components/schemas/MigrationChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.ActivationChanged:
    address: fleetline.evt.stage.ActivationChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.ActivationChanged
              data:
                $ref: '#/components/schemas/ActivationChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.MigrationRecorded:
    address: fleetline.evt.stage.MigrationRecorded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.MigrationRecorded
              data:
                $ref: '#/components/schemas/MigrationRecorded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.ActivationConfirmed:
    address: fleetline.evt.stage.ActivationConfirmed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.ActivationConfirmed
              data:
                $ref: '#/components/schemas/ActivationConfirmed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.UsageAcquired:
    address: fleetline.evt.stage.UsageAcquired.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.UsageAcquired
              data:
                $ref: '#/components/schemas/UsageAcquired'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.UsageReleased:
    address: fleetline.evt.stage.UsageReleased.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.UsageReleased
              data:
                $ref: '#/components/schemas/UsageReleased'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageDegraded:
    address: fleetline.evt.stage.StageDegraded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageDegraded
              data:
                $ref: '#/components/schemas/StageDegraded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageRepaired:
    address: fleetline.evt.stage.StageRepaired.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageRepaired
              data:
                $ref: '#/components/schemas/StageRepaired'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.CleanUpFinished:
    address: fleetline.evt.stage.CleanUpFinished.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.CleanUpFinished
              data:
                $ref: '#/components/schemas/CleanUpFinished'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.CleanUpFailed:
    address: fleetline.evt.stage.CleanUpFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.CleanUpFailed
              data:
                $ref: '#/components/schemas/CleanUpFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StageRemoved:
    address: fleetline.evt.stage.StageRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StageRemoved
              data:
                $ref: '#/components/schemas/StageRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.WorkOffered:
    address: fleetline.evt.stage.WorkOffered.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.WorkOffered
              data:
                $ref: '#/components/schemas/WorkOffered'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.WorkWithdrawn:
    address: fleetline.evt.stage.WorkWithdrawn.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.WorkWithdrawn
              data:
                $ref: '#/components/schemas/WorkWithdrawn'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.StoreRestored:
    address: fleetline.evt.stage.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.Resumed:
    address: fleetline.evt.stage.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.EventParked:
    address: fleetline.evt.stage.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.EventUnparked:
    address: fleetline.evt.stage.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.KeyRotationStarted:
    address: fleetline.evt.stage.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.KeyRotated:
    address: fleetline.evt.stage.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.CommandSucceeded:
    address: fleetline.evt.stage.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  stage.CommandRejected:
    address: fleetline.evt.stage.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.stage.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.RoutingConfigured:
    address: fleetline.evt.routing.RoutingConfigured.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.RoutingConfigured
              data:
                $ref: '#/components/schemas/RoutingConfigured'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.ConsoleAdded:
    address: fleetline.evt.routing.ConsoleAdded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.ConsoleAdded
              data:
                $ref: '#/components/schemas/ConsoleAdded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.ConsoleRemoved:
    address: fleetline.evt.routing.ConsoleRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.ConsoleRemoved
              data:
                $ref: '#/components/schemas/ConsoleRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.OfferChanged:
    address: fleetline.evt.routing.OfferChanged.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.OfferChanged
              data:
                $ref: '#/components/schemas/OfferChanged'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.RoutingPlanned:
    address: fleetline.evt.routing.RoutingPlanned.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.RoutingPlanned
              data:
                $ref: '#/components/schemas/RoutingPlanned'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.RoutesApplied:
    address: fleetline.evt.routing.RoutesApplied.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.RoutesApplied
              data:
                $ref: '#/components/schemas/RoutesApplied'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.RoutingPlanFailed:
    address: fleetline.evt.routing.RoutingPlanFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.RoutingPlanFailed
              data:
                $ref: '#/components/schemas/RoutingPlanFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.WorkOffered:
    address: fleetline.evt.routing.WorkOffered.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.WorkOffered
              data:
                $ref: '#/components/schemas/WorkOffered'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.WorkWithdrawn:
    address: fleetline.evt.routing.WorkWithdrawn.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.WorkWithdrawn
              data:
                $ref: '#/components/schemas/WorkWithdrawn'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.StoreRestored:
    address: fleetline.evt.routing.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.Resumed:
    address: fleetline.evt.routing.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.EventParked:
    address: fleetline.evt.routing.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.EventUnparked:
    address: fleetline.evt.routing.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.KeyRotationStarted:
    address: fleetline.evt.routing.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.KeyRotated:
    address: fleetline.evt.routing.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.CommandSucceeded:
    address: fleetline.evt.routing.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  routing.CommandRejected:
    address: fleetline.evt.routing.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.routing.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.CustomerNotified:
    address: fleetline.evt.notifier.CustomerNotified.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.CustomerNotified
              data:
                $ref: '#/components/schemas/CustomerNotified'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DestinationSet:
    address: fleetline.evt.notifier.DestinationSet.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DestinationSet
              data:
                $ref: '#/components/schemas/DestinationSet'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DestinationRemoved:
    address: fleetline.evt.notifier.DestinationRemoved.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DestinationRemoved
              data:
                $ref: '#/components/schemas/DestinationRemoved'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DestinationProbed:
    address: fleetline.evt.notifier.DestinationProbed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DestinationProbed
              data:
                $ref: '#/components/schemas/DestinationProbed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DestinationRetried:
    address: fleetline.evt.notifier.DestinationRetried.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DestinationRetried
              data:
                $ref: '#/components/schemas/DestinationRetried'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DeliverySucceeded:
    address: fleetline.evt.notifier.DeliverySucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DeliverySucceeded
              data:
                $ref: '#/components/schemas/DeliverySucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DeliveryFailed:
    address: fleetline.evt.notifier.DeliveryFailed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DeliveryFailed
              data:
                $ref: '#/components/schemas/DeliveryFailed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.DeliveriesAbandoned:
    address: fleetline.evt.notifier.DeliveriesAbandoned.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.DeliveriesAbandoned
              data:
                $ref: '#/components/schemas/DeliveriesAbandoned'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.SendingPaused:
    address: fleetline.evt.notifier.SendingPaused.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.SendingPaused
              data:
                $ref: '#/components/schemas/SendingPaused'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.SendingResumed:
    address: fleetline.evt.notifier.SendingResumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.SendingResumed
              data:
                $ref: '#/components/schemas/SendingResumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.StoreRestored:
    address: fleetline.evt.notifier.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.Resumed:
    address: fleetline.evt.notifier.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.EventParked:
    address: fleetline.evt.notifier.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.EventUnparked:
    address: fleetline.evt.notifier.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.KeyRotationStarted:
    address: fleetline.evt.notifier.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.KeyRotated:
    address: fleetline.evt.notifier.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.CommandSucceeded:
    address: fleetline.evt.notifier.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  notifier.CommandRejected:
    address: fleetline.evt.notifier.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.notifier.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.TokenIssued:
    address: fleetline.evt.dashboard.TokenIssued.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.TokenIssued
              data:
                $ref: '#/components/schemas/TokenIssued'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.TokenRevoked:
    address: fleetline.evt.dashboard.TokenRevoked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.TokenRevoked
              data:
                $ref: '#/components/schemas/TokenRevoked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.TokenExpired:
    address: fleetline.evt.dashboard.TokenExpired.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.TokenExpired
              data:
                $ref: '#/components/schemas/TokenExpired'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.StoreRestored:
    address: fleetline.evt.dashboard.StoreRestored.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.StoreRestored
              data:
                $ref: '#/components/schemas/StoreRestored'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.Resumed:
    address: fleetline.evt.dashboard.Resumed.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.Resumed
              data:
                $ref: '#/components/schemas/Resumed'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.EventParked:
    address: fleetline.evt.dashboard.EventParked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.EventParked
              data:
                $ref: '#/components/schemas/EventParked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.EventUnparked:
    address: fleetline.evt.dashboard.EventUnparked.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.EventUnparked
              data:
                $ref: '#/components/schemas/EventUnparked'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.KeyRotationStarted:
    address: fleetline.evt.dashboard.KeyRotationStarted.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.KeyRotationStarted
              data:
                $ref: '#/components/schemas/KeyRotationStarted'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.KeyRotated:
    address: fleetline.evt.dashboard.KeyRotated.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.KeyRotated
              data:
                $ref: '#/components/schemas/KeyRotated'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.CommandSucceeded:
    address: fleetline.evt.dashboard.CommandSucceeded.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.CommandSucceeded
              data:
                $ref: '#/components/schemas/CommandSucceeded'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
  dashboard.CommandRejected:
    address: fleetline.evt.dashboard.CommandRejected.{product}.{instance}
    messages:
      event:
        contentType: application/cloudevents+json
        payload:
          allOf:
          - $ref: '#/components/schemas/CloudEvent'
          - properties:
              type:
                const: fleetline.dashboard.CommandRejected
              data:
                $ref: '#/components/schemas/CommandRejected'
    parameters:
      product:
        description: The product's name, or `_` where none applies.
      instance:
        description: The instance's name, or `_` where none applies.
operations:
  policy.GetForecast:
    action: receive
    description: 'Every upgrade to come, if each succeeds and nobody steps in.


      With `versions` it is the dry run of a list change: what `SetSupportedVersions` would lead to.'
    channel:
      $ref: '#/channels/policy.GetForecast'
    reply:
      channel:
        $ref: '#/channels/policy.GetForecast.reply'
  policy.GetUpgradeGraph:
    action: receive
    description: 'What a customer may see: their version, the supported ones with their dates, and the way up.'
    channel:
      $ref: '#/channels/policy.GetUpgradeGraph'
    reply:
      channel:
        $ref: '#/channels/policy.GetUpgradeGraph.reply'
  policy.GetCalendar:
    action: receive
    description: An instance's coming upgrades, deadlines and freezes. It names no other instance.
    channel:
      $ref: '#/channels/policy.GetCalendar'
    reply:
      channel:
        $ref: '#/channels/policy.GetCalendar.reply'
  policy.SetFreeze:
    action: receive
    description: Start no upgrade from `start`, or now, until `end`. It replaces a freeze of the same name.
    channel:
      $ref: '#/channels/policy.SetFreeze'
    reply:
      channel:
        $ref: '#/channels/policy.SetFreeze.reply'
  policy.SetFreeze.queue:
    action: receive
    description: Start no upgrade from `start`, or now, until `end`. It replaces a freeze of the same name.
    channel:
      $ref: '#/channels/policy.SetFreeze.queue'
  policy.LiftFreeze:
    action: receive
    description: End a freeze, or call it off.
    channel:
      $ref: '#/channels/policy.LiftFreeze'
    reply:
      channel:
        $ref: '#/channels/policy.LiftFreeze.reply'
  policy.LiftFreeze.queue:
    action: receive
    description: End a freeze, or call it off.
    channel:
      $ref: '#/channels/policy.LiftFreeze.queue'
  policy.ListFreezes:
    action: receive
    description: A product's freezes, or all that apply to an instance, unless they are over.
    channel:
      $ref: '#/channels/policy.ListFreezes'
    reply:
      channel:
        $ref: '#/channels/policy.ListFreezes.reply'
  policy.GetInstance:
    action: receive
    description: What an instance runs, where it is going, and why it is not moving.
    channel:
      $ref: '#/channels/policy.GetInstance'
    reply:
      channel:
        $ref: '#/channels/policy.GetInstance.reply'
  policy.ListInstances:
    action: receive
    description: The selected instances, by name. With no `product`, those of all products.
    channel:
      $ref: '#/channels/policy.ListInstances'
    reply:
      channel:
        $ref: '#/channels/policy.ListInstances.reply'
  policy.CountInstances:
    action: receive
    description: How many of the selected instances there are of each product, running version and status.
    channel:
      $ref: '#/channels/policy.CountInstances'
    reply:
      channel:
        $ref: '#/channels/policy.CountInstances.reply'
  policy.PreviewWindow:
    action: receive
    description: How a window is read, and its next openings.
    channel:
      $ref: '#/channels/policy.PreviewWindow'
    reply:
      channel:
        $ref: '#/channels/policy.PreviewWindow.reply'
  policy.OnboardInstance:
    action: receive
    description: Install the product for a customer or, with `adopt`, register an instance that already runs.
    channel:
      $ref: '#/channels/policy.OnboardInstance'
    reply:
      channel:
        $ref: '#/channels/policy.OnboardInstance.reply'
  policy.OnboardInstance.queue:
    action: receive
    description: Install the product for a customer or, with `adopt`, register an instance that already runs.
    channel:
      $ref: '#/channels/policy.OnboardInstance.queue'
  policy.UpdateInstance:
    action: receive
    description: Change the fields that are given. `labels`, `settings` and `follows` are each replaced whole.
    channel:
      $ref: '#/channels/policy.UpdateInstance'
    reply:
      channel:
        $ref: '#/channels/policy.UpdateInstance.reply'
  policy.UpdateInstance.queue:
    action: receive
    description: Change the fields that are given. `labels`, `settings` and `follows` are each replaced whole.
    channel:
      $ref: '#/channels/policy.UpdateInstance.queue'
  policy.UpdateInstances:
    action: receive
    description: Change the fields that are given, in every selected instance of a product.
    channel:
      $ref: '#/channels/policy.UpdateInstances'
    reply:
      channel:
        $ref: '#/channels/policy.UpdateInstances.reply'
  policy.UpdateInstances.queue:
    action: receive
    description: Change the fields that are given, in every selected instance of a product.
    channel:
      $ref: '#/channels/policy.UpdateInstances.queue'
  policy.RemoveInstance:
    action: receive
    description: Stop managing an instance. Its name stays taken until `InstanceRemoved`.
    channel:
      $ref: '#/channels/policy.RemoveInstance'
    reply:
      channel:
        $ref: '#/channels/policy.RemoveInstance.reply'
  policy.RemoveInstance.queue:
    action: receive
    description: Stop managing an instance. Its name stays taken until `InstanceRemoved`.
    channel:
      $ref: '#/channels/policy.RemoveInstance.queue'
  policy.ConfigureProduct:
    action: receive
    description: 'Create a product, or replace its settings.


      `max_concurrent_upgrades` and `pause_after_failures` guard a rollout, so one that is left out stays as it

      is, and only null lifts it. Any other that is left out goes back to its default.'
    channel:
      $ref: '#/channels/policy.ConfigureProduct'
    reply:
      channel:
        $ref: '#/channels/policy.ConfigureProduct.reply'
  policy.ConfigureProduct.queue:
    action: receive
    description: 'Create a product, or replace its settings.


      `max_concurrent_upgrades` and `pause_after_failures` guard a rollout, so one that is left out stays as it

      is, and only null lifts it. Any other that is left out goes back to its default.'
    channel:
      $ref: '#/channels/policy.ConfigureProduct.queue'
  policy.SetSupportedVersions:
    action: receive
    description: 'Replace the whole supported list, or refuse with every rule that the new one breaks.


      `dry_run` only checks the list. To learn which instances it would patch, force or block, and when, ask

      `GetForecast` with the same `versions`.'
    channel:
      $ref: '#/channels/policy.SetSupportedVersions'
    reply:
      channel:
        $ref: '#/channels/policy.SetSupportedVersions.reply'
  policy.SetSupportedVersions.queue:
    action: receive
    description: 'Replace the whole supported list, or refuse with every rule that the new one breaks.


      `dry_run` only checks the list. To learn which instances it would patch, force or block, and when, ask

      `GetForecast` with the same `versions`.'
    channel:
      $ref: '#/channels/policy.SetSupportedVersions.queue'
  policy.ScheduleRemoval:
    action: receive
    description: Announce when a deprecated line leaves the list, and remove it then.
    channel:
      $ref: '#/channels/policy.ScheduleRemoval'
    reply:
      channel:
        $ref: '#/channels/policy.ScheduleRemoval.reply'
  policy.ScheduleRemoval.queue:
    action: receive
    description: Announce when a deprecated line leaves the list, and remove it then.
    channel:
      $ref: '#/channels/policy.ScheduleRemoval.queue'
  policy.ListProducts:
    action: receive
    description: Every product, by name.
    channel:
      $ref: '#/channels/policy.ListProducts'
    reply:
      channel:
        $ref: '#/channels/policy.ListProducts.reply'
  policy.GetSupportedVersions:
    action: receive
    description: A product's supported list, ascending.
    channel:
      $ref: '#/channels/policy.GetSupportedVersions'
    reply:
      channel:
        $ref: '#/channels/policy.GetSupportedVersions.reply'
  policy.PauseVersion:
    action: receive
    description: Start no more upgrades to a supported version, and onboard nobody on it. Those under way go on.
    channel:
      $ref: '#/channels/policy.PauseVersion'
    reply:
      channel:
        $ref: '#/channels/policy.PauseVersion.reply'
  policy.PauseVersion.queue:
    action: receive
    description: Start no more upgrades to a supported version, and onboard nobody on it. Those under way go on.
    channel:
      $ref: '#/channels/policy.PauseVersion.queue'
  policy.ResumeVersion:
    action: receive
    description: Lift a version's pause, and count its failures from zero.
    channel:
      $ref: '#/channels/policy.ResumeVersion'
    reply:
      channel:
        $ref: '#/channels/policy.ResumeVersion.reply'
  policy.ResumeVersion.queue:
    action: receive
    description: Lift a version's pause, and count its failures from zero.
    channel:
      $ref: '#/channels/policy.ResumeVersion.queue'
  policy.GetRollouts:
    action: receive
    description: How far each supported version of a product has come, and how its slots are used.
    channel:
      $ref: '#/channels/policy.GetRollouts'
    reply:
      channel:
        $ref: '#/channels/policy.GetRollouts.reply'
  policy.RequestUpgrade:
    action: receive
    description: 'Take the next step of the path: now, in the next window, or at a given time.'
    channel:
      $ref: '#/channels/policy.RequestUpgrade'
    reply:
      channel:
        $ref: '#/channels/policy.RequestUpgrade.reply'
  policy.RequestUpgrade.queue:
    action: receive
    description: 'Take the next step of the path: now, in the next window, or at a given time.'
    channel:
      $ref: '#/channels/policy.RequestUpgrade.queue'
  policy.CancelUpgrade:
    action: receive
    description: Withdraw a requested upgrade that has not started.
    channel:
      $ref: '#/channels/policy.CancelUpgrade'
    reply:
      channel:
        $ref: '#/channels/policy.CancelUpgrade.reply'
  policy.CancelUpgrade.queue:
    action: receive
    description: Withdraw a requested upgrade that has not started.
    channel:
      $ref: '#/channels/policy.CancelUpgrade.queue'
  policy.ReadEvents:
    action: receive
    description: Read the service's own log, which is the truth that the stream copies.
    channel:
      $ref: '#/channels/policy.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/policy.ReadEvents.reply'
  policy.CatchUp:
    action: receive
    description: Answered once the service has acted on all that its sources have logged, and on its due timers.
    channel:
      $ref: '#/channels/policy.CatchUp'
    reply:
      channel:
        $ref: '#/channels/policy.CatchUp.reply'
  policy.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event is stuck.
    channel:
      $ref: '#/channels/policy.GetStatus'
    reply:
      channel:
        $ref: '#/channels/policy.GetStatus.reply'
  policy.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/policy.Resume'
    reply:
      channel:
        $ref: '#/channels/policy.Resume.reply'
  policy.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/policy.Resume.queue'
  policy.ListParked:
    action: receive
    description: The events that the service could not act on, and those that wait behind them, oldest first.
    channel:
      $ref: '#/channels/policy.ListParked'
    reply:
      channel:
        $ref: '#/channels/policy.ListParked.reply'
  policy.ReplayParked:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/policy.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/policy.ReplayParked.reply'
  policy.ReplayParked.queue:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/policy.ReplayParked.queue'
  policy.DiscardParked:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/policy.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/policy.DiscardParked.reply'
  policy.DiscardParked.queue:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/policy.DiscardParked.queue'
  policy.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/policy.GetKeys'
    reply:
      channel:
        $ref: '#/channels/policy.GetKeys.reply'
  policy.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/policy.RotateKey'
    reply:
      channel:
        $ref: '#/channels/policy.RotateKey.reply'
  policy.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/policy.RotateKey.queue'
  config.DeployVersion:
    action: receive
    description: Deploy the current revision of an app version of the desired or the running release.
    channel:
      $ref: '#/channels/config.DeployVersion'
    reply:
      channel:
        $ref: '#/channels/config.DeployVersion.reply'
  config.DeployVersion.queue:
    action: receive
    description: Deploy the current revision of an app version of the desired or the running release.
    channel:
      $ref: '#/channels/config.DeployVersion.queue'
  config.FetchBundle:
    action: receive
    description: The rendered manifests of a deployment, secrets included.
    channel:
      $ref: '#/channels/config.FetchBundle'
    reply:
      channel:
        $ref: '#/channels/config.FetchBundle.reply'
  config.FetchDraft:
    action: receive
    description: The manifests that deploying a revision would give, secrets included, for an executor's dry run.
    channel:
      $ref: '#/channels/config.FetchDraft'
    reply:
      channel:
        $ref: '#/channels/config.FetchDraft.reply'
  config.GetConfigForm:
    action: receive
    description: The schema, resolved against the chosen app version's values, for a form to be built from.
    channel:
      $ref: '#/channels/config.GetConfigForm'
    reply:
      channel:
        $ref: '#/channels/config.GetConfigForm.reply'
  config.PreviewConfig:
    action: receive
    description: What a newer release adds, drops and requires. With no `version`, that is the instance's next step.
    channel:
      $ref: '#/channels/config.PreviewConfig'
    reply:
      channel:
        $ref: '#/channels/config.PreviewConfig.reply'
  config.RevealConfig:
    action: receive
    description: As `GetConfig`, with the secrets in the clear.
    channel:
      $ref: '#/channels/config.RevealConfig'
    reply:
      channel:
        $ref: '#/channels/config.RevealConfig.reply'
  config.GetConfig:
    action: receive
    description: The values in effect, with secrets masked.
    channel:
      $ref: '#/channels/config.GetConfig'
    reply:
      channel:
        $ref: '#/channels/config.GetConfig.reply'
  config.ListVersions:
    action: receive
    description: An instance's app versions, oldest first, then the newer releases that are pending.
    channel:
      $ref: '#/channels/config.ListVersions'
    reply:
      channel:
        $ref: '#/channels/config.ListVersions.reply'
  config.ListConfigHistory:
    action: receive
    description: An app version's revisions, oldest first.
    channel:
      $ref: '#/channels/config.ListConfigHistory'
    reply:
      channel:
        $ref: '#/channels/config.ListConfigHistory.reply'
  config.DiffConfig:
    action: receive
    description: Unified diffs of the values and of the rendered YAML, between any two revisions.
    channel:
      $ref: '#/channels/config.DiffConfig'
    reply:
      channel:
        $ref: '#/channels/config.DiffConfig.reply'
  config.PublishRelease:
    action: receive
    description: Store a release for good. `files` are relative to `upstream/`.
    channel:
      $ref: '#/channels/config.PublishRelease'
    reply:
      channel:
        $ref: '#/channels/config.PublishRelease.reply'
  config.ListReleases:
    action: receive
    description: 'The releases of a product or, with none named, of all: by product, and then by ascending version.'
    channel:
      $ref: '#/channels/config.ListReleases'
    reply:
      channel:
        $ref: '#/channels/config.ListReleases.reply'
  config.PrepareVersion:
    action: receive
    description: Make the app version of a newer release early, so that it can be configured before the upgrade.
    channel:
      $ref: '#/channels/config.PrepareVersion'
    reply:
      channel:
        $ref: '#/channels/config.PrepareVersion.reply'
  config.PrepareVersion.queue:
    action: receive
    description: Make the app version of a newer release early, so that it can be configured before the upgrade.
    channel:
      $ref: '#/channels/config.PrepareVersion.queue'
  config.SaveConfig:
    action: receive
    description: Add a revision to the chosen app version or, with no choice, start a new one from the latest.
    channel:
      $ref: '#/channels/config.SaveConfig'
    reply:
      channel:
        $ref: '#/channels/config.SaveConfig.reply'
  config.RestoreConfig:
    action: receive
    description: Make an earlier revision the current one.
    channel:
      $ref: '#/channels/config.RestoreConfig'
    reply:
      channel:
        $ref: '#/channels/config.RestoreConfig.reply'
  config.RestoreConfig.queue:
    action: receive
    description: Make an earlier revision the current one.
    channel:
      $ref: '#/channels/config.RestoreConfig.queue'
  config.DownloadVersion:
    action: receive
    description: An app version as a KOTS archive. It is a command, since it can reveal secrets.
    channel:
      $ref: '#/channels/config.DownloadVersion'
    reply:
      channel:
        $ref: '#/channels/config.DownloadVersion.reply'
  config.UploadVersion:
    action: receive
    description: Save the `config.yaml` of a downloaded archive.
    channel:
      $ref: '#/channels/config.UploadVersion'
    reply:
      channel:
        $ref: '#/channels/config.UploadVersion.reply'
  config.ReadEvents:
    action: receive
    description: Read the service's own log, which is the truth that the stream copies.
    channel:
      $ref: '#/channels/config.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/config.ReadEvents.reply'
  config.CatchUp:
    action: receive
    description: Answered once the service has acted on all that its sources have logged, and on its due timers.
    channel:
      $ref: '#/channels/config.CatchUp'
    reply:
      channel:
        $ref: '#/channels/config.CatchUp.reply'
  config.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event is stuck.
    channel:
      $ref: '#/channels/config.GetStatus'
    reply:
      channel:
        $ref: '#/channels/config.GetStatus.reply'
  config.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/config.Resume'
    reply:
      channel:
        $ref: '#/channels/config.Resume.reply'
  config.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/config.Resume.queue'
  config.ListParked:
    action: receive
    description: The events that the service could not act on, and those that wait behind them, oldest first.
    channel:
      $ref: '#/channels/config.ListParked'
    reply:
      channel:
        $ref: '#/channels/config.ListParked.reply'
  config.ReplayParked:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/config.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/config.ReplayParked.reply'
  config.ReplayParked.queue:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/config.ReplayParked.queue'
  config.DiscardParked:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/config.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/config.DiscardParked.reply'
  config.DiscardParked.queue:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/config.DiscardParked.queue'
  config.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/config.GetKeys'
    reply:
      channel:
        $ref: '#/channels/config.GetKeys.reply'
  config.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/config.RotateKey'
    reply:
      channel:
        $ref: '#/channels/config.RotateKey.reply'
  config.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/config.RotateKey.queue'
  stage.CompareTargets:
    action: receive
    description: While paused after a restore, have executors look at the targets. Repeat it with each `next_cursor`.
    channel:
      $ref: '#/channels/stage.CompareTargets'
    reply:
      channel:
        $ref: '#/channels/stage.CompareTargets.reply'
  stage.CompareTargets.queue:
    action: receive
    description: While paused after a restore, have executors look at the targets. Repeat it with each `next_cursor`.
    channel:
      $ref: '#/channels/stage.CompareTargets.queue'
  stage.ListComparisons:
    action: receive
    description: What `CompareTargets` has found since the last restore, for the targets that are not the `same`.
    channel:
      $ref: '#/channels/stage.ListComparisons'
    reply:
      channel:
        $ref: '#/channels/stage.ListComparisons.reply'
  stage.RollBack:
    action: receive
    description: 'Run an earlier StageVersion''s vector again, as a new StageVersion.


      By default that is the last one active before the desired one: after a failure, the one that still is.'
    channel:
      $ref: '#/channels/stage.RollBack'
    reply:
      channel:
        $ref: '#/channels/stage.RollBack.reply'
  stage.RollBack.queue:
    action: receive
    description: 'Run an earlier StageVersion''s vector again, as a new StageVersion.


      By default that is the last one active before the desired one: after a failure, the one that still is.'
    channel:
      $ref: '#/channels/stage.RollBack.queue'
  stage.RetryStage:
    action: receive
    description: Make a new attempt at the step that failed.
    channel:
      $ref: '#/channels/stage.RetryStage'
    reply:
      channel:
        $ref: '#/channels/stage.RetryStage.reply'
  stage.RetryStage.queue:
    action: receive
    description: Make a new attempt at the step that failed.
    channel:
      $ref: '#/channels/stage.RetryStage.queue'
  stage.ConfirmActivation:
    action: receive
    description: Say how a hand-over went, for a placement with `confirm`.
    channel:
      $ref: '#/channels/stage.ConfirmActivation'
    reply:
      channel:
        $ref: '#/channels/stage.ConfirmActivation.reply'
  stage.ConfirmActivation.queue:
    action: receive
    description: Say how a hand-over went, for a placement with `confirm`.
    channel:
      $ref: '#/channels/stage.ConfirmActivation.queue'
  stage.AcquireUsage:
    action: receive
    description: Keep a StageVersion from being collected. Sent again, it renews the owner's usage.
    channel:
      $ref: '#/channels/stage.AcquireUsage'
    reply:
      channel:
        $ref: '#/channels/stage.AcquireUsage.reply'
  stage.AcquireUsage.queue:
    action: receive
    description: Keep a StageVersion from being collected. Sent again, it renews the owner's usage.
    channel:
      $ref: '#/channels/stage.AcquireUsage.queue'
  stage.ReleaseUsage:
    action: receive
    description: Give up a usage.
    channel:
      $ref: '#/channels/stage.ReleaseUsage'
    reply:
      channel:
        $ref: '#/channels/stage.ReleaseUsage.reply'
  stage.ReleaseUsage.queue:
    action: receive
    description: Give up a usage.
    channel:
      $ref: '#/channels/stage.ReleaseUsage.queue'
  stage.RevealFailure:
    action: receive
    description: What the executor saw when a StageVersion last failed. A command, since a log can echo secrets.
    channel:
      $ref: '#/channels/stage.RevealFailure'
    reply:
      channel:
        $ref: '#/channels/stage.RevealFailure.reply'
  stage.GetStageVersion:
    action: receive
    description: 'One StageVersion: by default the desired one.'
    channel:
      $ref: '#/channels/stage.GetStageVersion'
    reply:
      channel:
        $ref: '#/channels/stage.GetStageVersion.reply'
  stage.ListMigrations:
    action: receive
    description: An instance's migration ledger, in the order of first tries.
    channel:
      $ref: '#/channels/stage.ListMigrations'
    reply:
      channel:
        $ref: '#/channels/stage.ListMigrations.reply'
  stage.GetStage:
    action: receive
    description: Which StageVersion is desired, and which is active.
    channel:
      $ref: '#/channels/stage.GetStage'
    reply:
      channel:
        $ref: '#/channels/stage.GetStage.reply'
  stage.ListStageVersions:
    action: receive
    description: An instance's whole deployment history, oldest first.
    channel:
      $ref: '#/channels/stage.ListStageVersions'
    reply:
      channel:
        $ref: '#/channels/stage.ListStageVersions.reply'
  stage.FetchStanding:
    action: receive
    description: 'Where an instance is placed, and what it runs: what an executor needs for a dry run.'
    channel:
      $ref: '#/channels/stage.FetchStanding'
    reply:
      channel:
        $ref: '#/channels/stage.FetchStanding.reply'
  stage.ClaimWork:
    action: receive
    description: Take the work that has waited longest. It is handed out again if its lease runs out.
    channel:
      $ref: '#/channels/stage.ClaimWork'
    reply:
      channel:
        $ref: '#/channels/stage.ClaimWork.reply'
  stage.ExtendLease:
    action: receive
    description: Keep claimed work for `lease_seconds` from now, and learn whether it is still wanted.
    channel:
      $ref: '#/channels/stage.ExtendLease'
    reply:
      channel:
        $ref: '#/channels/stage.ExtendLease.reply'
  stage.ReportWork:
    action: receive
    description: Say how claimed work went, and so end the claim.
    channel:
      $ref: '#/channels/stage.ReportWork'
    reply:
      channel:
        $ref: '#/channels/stage.ReportWork.reply'
  stage.ReadEvents:
    action: receive
    description: Read the service's own log, which is the truth that the stream copies.
    channel:
      $ref: '#/channels/stage.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/stage.ReadEvents.reply'
  stage.CatchUp:
    action: receive
    description: Answered once the service has acted on all that its sources have logged, and on its due timers.
    channel:
      $ref: '#/channels/stage.CatchUp'
    reply:
      channel:
        $ref: '#/channels/stage.CatchUp.reply'
  stage.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event is stuck.
    channel:
      $ref: '#/channels/stage.GetStatus'
    reply:
      channel:
        $ref: '#/channels/stage.GetStatus.reply'
  stage.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/stage.Resume'
    reply:
      channel:
        $ref: '#/channels/stage.Resume.reply'
  stage.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/stage.Resume.queue'
  stage.ListParked:
    action: receive
    description: The events that the service could not act on, and those that wait behind them, oldest first.
    channel:
      $ref: '#/channels/stage.ListParked'
    reply:
      channel:
        $ref: '#/channels/stage.ListParked.reply'
  stage.ReplayParked:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/stage.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/stage.ReplayParked.reply'
  stage.ReplayParked.queue:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/stage.ReplayParked.queue'
  stage.DiscardParked:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/stage.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/stage.DiscardParked.reply'
  stage.DiscardParked.queue:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/stage.DiscardParked.queue'
  stage.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/stage.GetKeys'
    reply:
      channel:
        $ref: '#/channels/stage.GetKeys.reply'
  stage.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/stage.RotateKey'
    reply:
      channel:
        $ref: '#/channels/stage.RotateKey.reply'
  stage.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/stage.RotateKey.queue'
  routing.ConfigureRouting:
    action: receive
    description: Say where a product's consoles run, and on which host they are reached. Replaces all its settings.
    channel:
      $ref: '#/channels/routing.ConfigureRouting'
    reply:
      channel:
        $ref: '#/channels/routing.ConfigureRouting.reply'
  routing.ConfigureRouting.queue:
    action: receive
    description: Say where a product's consoles run, and on which host they are reached. Replaces all its settings.
    channel:
      $ref: '#/channels/routing.ConfigureRouting.queue'
  routing.ReapplyRouting:
    action: receive
    description: Apply all of a product's objects again now, after a failure or after they were changed by hand.
    channel:
      $ref: '#/channels/routing.ReapplyRouting'
    reply:
      channel:
        $ref: '#/channels/routing.ReapplyRouting.reply'
  routing.ReapplyRouting.queue:
    action: receive
    description: Apply all of a product's objects again now, after a failure or after they were changed by hand.
    channel:
      $ref: '#/channels/routing.ReapplyRouting.queue'
  routing.GetRouting:
    action: receive
    description: The consoles to keep, and the Kubernetes objects for them.
    channel:
      $ref: '#/channels/routing.GetRouting'
    reply:
      channel:
        $ref: '#/channels/routing.GetRouting.reply'
  routing.CheckConsoleVersion:
    action: receive
    description: Whether the version in a URL is the one that an instance runs. None stands for the default console.
    channel:
      $ref: '#/channels/routing.CheckConsoleVersion'
    reply:
      channel:
        $ref: '#/channels/routing.CheckConsoleVersion.reply'
  routing.ExplainRoute:
    action: receive
    description: Which console gets a URL, and why.
    channel:
      $ref: '#/channels/routing.ExplainRoute'
    reply:
      channel:
        $ref: '#/channels/routing.ExplainRoute.reply'
  routing.ClaimWork:
    action: receive
    description: Take the work that has waited longest. It is handed out again if its lease runs out.
    channel:
      $ref: '#/channels/routing.ClaimWork'
    reply:
      channel:
        $ref: '#/channels/routing.ClaimWork.reply'
  routing.ExtendLease:
    action: receive
    description: Keep claimed work for `lease_seconds` from now, and learn whether it is still wanted.
    channel:
      $ref: '#/channels/routing.ExtendLease'
    reply:
      channel:
        $ref: '#/channels/routing.ExtendLease.reply'
  routing.ReportWork:
    action: receive
    description: Say how claimed work went, and so end the claim.
    channel:
      $ref: '#/channels/routing.ReportWork'
    reply:
      channel:
        $ref: '#/channels/routing.ReportWork.reply'
  routing.ReadEvents:
    action: receive
    description: Read the service's own log, which is the truth that the stream copies.
    channel:
      $ref: '#/channels/routing.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/routing.ReadEvents.reply'
  routing.CatchUp:
    action: receive
    description: Answered once the service has acted on all that its sources have logged, and on its due timers.
    channel:
      $ref: '#/channels/routing.CatchUp'
    reply:
      channel:
        $ref: '#/channels/routing.CatchUp.reply'
  routing.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event is stuck.
    channel:
      $ref: '#/channels/routing.GetStatus'
    reply:
      channel:
        $ref: '#/channels/routing.GetStatus.reply'
  routing.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/routing.Resume'
    reply:
      channel:
        $ref: '#/channels/routing.Resume.reply'
  routing.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/routing.Resume.queue'
  routing.ListParked:
    action: receive
    description: The events that the service could not act on, and those that wait behind them, oldest first.
    channel:
      $ref: '#/channels/routing.ListParked'
    reply:
      channel:
        $ref: '#/channels/routing.ListParked.reply'
  routing.ReplayParked:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/routing.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/routing.ReplayParked.reply'
  routing.ReplayParked.queue:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/routing.ReplayParked.queue'
  routing.DiscardParked:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/routing.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/routing.DiscardParked.reply'
  routing.DiscardParked.queue:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/routing.DiscardParked.queue'
  routing.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/routing.GetKeys'
    reply:
      channel:
        $ref: '#/channels/routing.GetKeys.reply'
  routing.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/routing.RotateKey'
    reply:
      channel:
        $ref: '#/channels/routing.RotateKey.reply'
  routing.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/routing.RotateKey.queue'
  notifier.ListNotices:
    action: receive
    description: The notices of an instance, of a product or of the whole fleet, newest first.
    channel:
      $ref: '#/channels/notifier.ListNotices'
    reply:
      channel:
        $ref: '#/channels/notifier.ListNotices.reply'
  notifier.SetDestination:
    action: receive
    description: Add a destination, or replace the one of that name. What waits for it then goes to the new URL.
    channel:
      $ref: '#/channels/notifier.SetDestination'
    reply:
      channel:
        $ref: '#/channels/notifier.SetDestination.reply'
  notifier.RemoveDestination:
    action: receive
    description: Forget a destination, and whatever still waits for it.
    channel:
      $ref: '#/channels/notifier.RemoveDestination'
    reply:
      channel:
        $ref: '#/channels/notifier.RemoveDestination.reply'
  notifier.RemoveDestination.queue:
    action: receive
    description: Forget a destination, and whatever still waits for it.
    channel:
      $ref: '#/channels/notifier.RemoveDestination.queue'
  notifier.ProbeDestination:
    action: receive
    description: Queue a test message, and try the destination now. `GetDelivery` tells how it went.
    channel:
      $ref: '#/channels/notifier.ProbeDestination'
    reply:
      channel:
        $ref: '#/channels/notifier.ProbeDestination.reply'
  notifier.ProbeDestination.queue:
    action: receive
    description: Queue a test message, and try the destination now. `GetDelivery` tells how it went.
    channel:
      $ref: '#/channels/notifier.ProbeDestination.queue'
  notifier.RetryDestination:
    action: receive
    description: Try a failing destination now, and queue again what was abandoned.
    channel:
      $ref: '#/channels/notifier.RetryDestination'
    reply:
      channel:
        $ref: '#/channels/notifier.RetryDestination.reply'
  notifier.RetryDestination.queue:
    action: receive
    description: Try a failing destination now, and queue again what was abandoned.
    channel:
      $ref: '#/channels/notifier.RetryDestination.queue'
  notifier.PauseSending:
    action: receive
    description: Let nothing out to any destination. Notices are still stored and queued.
    channel:
      $ref: '#/channels/notifier.PauseSending'
    reply:
      channel:
        $ref: '#/channels/notifier.PauseSending.reply'
  notifier.PauseSending.queue:
    action: receive
    description: Let nothing out to any destination. Notices are still stored and queued.
    channel:
      $ref: '#/channels/notifier.PauseSending.queue'
  notifier.ResumeSending:
    action: receive
    description: Send what was queued during a pause, and all that follows.
    channel:
      $ref: '#/channels/notifier.ResumeSending'
    reply:
      channel:
        $ref: '#/channels/notifier.ResumeSending.reply'
  notifier.ResumeSending.queue:
    action: receive
    description: Send what was queued during a pause, and all that follows.
    channel:
      $ref: '#/channels/notifier.ResumeSending.queue'
  notifier.GetSending:
    action: receive
    description: Whether sending is paused, and why.
    channel:
      $ref: '#/channels/notifier.GetSending'
    reply:
      channel:
        $ref: '#/channels/notifier.GetSending.reply'
  notifier.ListDestinations:
    action: receive
    description: Destinations and their health, oldest first. An instance's list has those of its product too.
    channel:
      $ref: '#/channels/notifier.ListDestinations'
    reply:
      channel:
        $ref: '#/channels/notifier.ListDestinations.reply'
  notifier.ListDeliveries:
    action: receive
    description: What was sent or is still to be, newest first.
    channel:
      $ref: '#/channels/notifier.ListDeliveries'
    reply:
      channel:
        $ref: '#/channels/notifier.ListDeliveries.reply'
  notifier.GetDelivery:
    action: receive
    description: How one delivery stands.
    channel:
      $ref: '#/channels/notifier.GetDelivery'
    reply:
      channel:
        $ref: '#/channels/notifier.GetDelivery.reply'
  notifier.ReadEvents:
    action: receive
    description: Read the service's own log, which is the truth that the stream copies.
    channel:
      $ref: '#/channels/notifier.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/notifier.ReadEvents.reply'
  notifier.CatchUp:
    action: receive
    description: Answered once the service has acted on all that its sources have logged, and on its due timers.
    channel:
      $ref: '#/channels/notifier.CatchUp'
    reply:
      channel:
        $ref: '#/channels/notifier.CatchUp.reply'
  notifier.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event is stuck.
    channel:
      $ref: '#/channels/notifier.GetStatus'
    reply:
      channel:
        $ref: '#/channels/notifier.GetStatus.reply'
  notifier.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/notifier.Resume'
    reply:
      channel:
        $ref: '#/channels/notifier.Resume.reply'
  notifier.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/notifier.Resume.queue'
  notifier.ListParked:
    action: receive
    description: The events that the service could not act on, and those that wait behind them, oldest first.
    channel:
      $ref: '#/channels/notifier.ListParked'
    reply:
      channel:
        $ref: '#/channels/notifier.ListParked.reply'
  notifier.ReplayParked:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/notifier.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/notifier.ReplayParked.reply'
  notifier.ReplayParked.queue:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/notifier.ReplayParked.queue'
  notifier.DiscardParked:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/notifier.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/notifier.DiscardParked.reply'
  notifier.DiscardParked.queue:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/notifier.DiscardParked.queue'
  notifier.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/notifier.GetKeys'
    reply:
      channel:
        $ref: '#/channels/notifier.GetKeys.reply'
  notifier.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/notifier.RotateKey'
    reply:
      channel:
        $ref: '#/channels/notifier.RotateKey.reply'
  notifier.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/notifier.RotateKey.queue'
  dashboard.IssueToken:
    action: receive
    description: Admit whoever presents the secret with this SHA-256 `digest`. `name` is the `actor` of all they
      do.
    channel:
      $ref: '#/channels/dashboard.IssueToken'
    reply:
      channel:
        $ref: '#/channels/dashboard.IssueToken.reply'
  dashboard.IssueToken.queue:
    action: receive
    description: Admit whoever presents the secret with this SHA-256 `digest`. `name` is the `actor` of all they
      do.
    channel:
      $ref: '#/channels/dashboard.IssueToken.queue'
  dashboard.RevokeToken:
    action: receive
    description: End a token now, with its sessions, event streams and calendar feeds.
    channel:
      $ref: '#/channels/dashboard.RevokeToken'
    reply:
      channel:
        $ref: '#/channels/dashboard.RevokeToken.reply'
  dashboard.RevokeToken.queue:
    action: receive
    description: End a token now, with its sessions, event streams and calendar feeds.
    channel:
      $ref: '#/channels/dashboard.RevokeToken.queue'
  dashboard.ListTokens:
    action: receive
    description: The tokens that are in force, by ID.
    channel:
      $ref: '#/channels/dashboard.ListTokens'
    reply:
      channel:
        $ref: '#/channels/dashboard.ListTokens.reply'
  dashboard.ReadEvents:
    action: receive
    description: Read the service's own log, which is the truth that the stream copies.
    channel:
      $ref: '#/channels/dashboard.ReadEvents'
    reply:
      channel:
        $ref: '#/channels/dashboard.ReadEvents.reply'
  dashboard.CatchUp:
    action: receive
    description: Answered once the service has acted on all that its sources have logged, and on its due timers.
    channel:
      $ref: '#/channels/dashboard.CatchUp'
    reply:
      channel:
        $ref: '#/channels/dashboard.CatchUp.reply'
  dashboard.GetStatus:
    action: receive
    description: How far behind the service is, and whether any event is stuck.
    channel:
      $ref: '#/channels/dashboard.GetStatus'
    reply:
      channel:
        $ref: '#/channels/dashboard.GetStatus.reply'
  dashboard.Resume:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/dashboard.Resume'
    reply:
      channel:
        $ref: '#/channels/dashboard.Resume.reply'
  dashboard.Resume.queue:
    action: receive
    description: End the pause that follows a restore. stage refuses until every target is compared with the record.
    channel:
      $ref: '#/channels/dashboard.Resume.queue'
  dashboard.ListParked:
    action: receive
    description: The events that the service could not act on, and those that wait behind them, oldest first.
    channel:
      $ref: '#/channels/dashboard.ListParked'
    reply:
      channel:
        $ref: '#/channels/dashboard.ListParked.reply'
  dashboard.ReplayParked:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/dashboard.ReplayParked'
    reply:
      channel:
        $ref: '#/channels/dashboard.ReplayParked.reply'
  dashboard.ReplayParked.queue:
    action: receive
    description: Try a parked event again. If it succeeds, those held behind it follow.
    channel:
      $ref: '#/channels/dashboard.ReplayParked.queue'
  dashboard.DiscardParked:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/dashboard.DiscardParked'
    reply:
      channel:
        $ref: '#/channels/dashboard.DiscardParked.reply'
  dashboard.DiscardParked.queue:
    action: receive
    description: Give up a parked event for good. Those held behind it follow.
    channel:
      $ref: '#/channels/dashboard.DiscardParked.queue'
  dashboard.GetKeys:
    action: receive
    description: Which keys the service's secrets are encrypted with.
    channel:
      $ref: '#/channels/dashboard.GetKeys'
    reply:
      channel:
        $ref: '#/channels/dashboard.GetKeys.reply'
  dashboard.RotateKey:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/dashboard.RotateKey'
    reply:
      channel:
        $ref: '#/channels/dashboard.RotateKey.reply'
  dashboard.RotateKey.queue:
    action: receive
    description: Move the store to another key of its key file. What is stored follows in the background.
    channel:
      $ref: '#/channels/dashboard.RotateKey.queue'
  deployer.PreviewDeployment:
    action: receive
    description: 'How deploying an app version would change the live objects, with secrets masked. It changes nothing.


      It is a command, since it reads a cluster, and what others have put there is for operators only.'
    channel:
      $ref: '#/channels/deployer.PreviewDeployment'
    reply:
      channel:
        $ref: '#/channels/deployer.PreviewDeployment.reply'
  policy.VersionOffered:
    action: send
    description: A version above the instance's own is newly supported.
    channel:
      $ref: '#/channels/policy.VersionOffered'
  policy.DeprecationAnnounced:
    action: send
    description: The instance's line is deprecated, or it has come to a line that is.
    channel:
      $ref: '#/channels/policy.DeprecationAnnounced'
  policy.RemovalAnnounced:
    action: send
    description: The instance's line has a date for its removal. Comes again if that, or the forced upgrade, changes.
    channel:
      $ref: '#/channels/policy.RemovalAnnounced'
  policy.RemovalApproaching:
    action: send
    description: A reminder, 30, 7 and 1 days before the instance's line is removed.
    channel:
      $ref: '#/channels/policy.RemovalApproaching'
  policy.RemovalCalledOff:
    action: send
    description: The date that was announced for the removal of the instance's line no longer holds.
    channel:
      $ref: '#/channels/policy.RemovalCalledOff'
  policy.WindowMissed:
    action: send
    description: An upgrade to `version` did not start when announced. `act_by` is its new time, if it has one.
    channel:
      $ref: '#/channels/policy.WindowMissed'
  policy.ProductFreezesChanged:
    action: send
    description: A product's freeze was set or lifted. Holds all of them, as they now stand.
    channel:
      $ref: '#/channels/policy.ProductFreezesChanged'
  policy.InstanceFreezesChanged:
    action: send
    description: An instance's own freeze was set or lifted. Holds all of them, as they now stand.
    channel:
      $ref: '#/channels/policy.InstanceFreezesChanged'
  policy.InstanceStatusChanged:
    action: send
    description: What an instance runs, is moving to, or waits for has changed.
    channel:
      $ref: '#/channels/policy.InstanceStatusChanged'
  policy.InstanceOnboarded:
    action: send
    description: An instance joined the fleet. If `adopt` is set, it already runs `version`.
    channel:
      $ref: '#/channels/policy.InstanceOnboarded'
  policy.InstanceUpdated:
    action: send
    description: An instance's own choices changed. Holds all of them, as they now stand.
    channel:
      $ref: '#/channels/policy.InstanceUpdated'
  policy.InstancesUpdated:
    action: send
    description: An `UpdateInstances` has been through all its instances.
    channel:
      $ref: '#/channels/policy.InstancesUpdated'
  policy.InstallRetargeted:
    action: send
    description: An instance that runs nothing yet is to install a newer release instead, with the same values.
    channel:
      $ref: '#/channels/policy.InstallRetargeted'
  policy.InstanceRemovalStarted:
    action: send
    description: An instance is leaving. stage winds it down, and answers with `StageRemoved`.
    channel:
      $ref: '#/channels/policy.InstanceRemovalStarted'
  policy.InstanceRemoved:
    action: send
    description: An instance is gone, and its name is free.
    channel:
      $ref: '#/channels/policy.InstanceRemoved'
  policy.ProductConfigured:
    action: send
    description: A product was created, or its settings changed.
    channel:
      $ref: '#/channels/policy.ProductConfigured'
  policy.VersionSupported:
    action: send
    description: A version joined the list, as a new line or in place of a lower patch.
    channel:
      $ref: '#/channels/policy.VersionSupported'
  policy.VersionDeprecated:
    action: send
    description: A line is no longer the latest.
    channel:
      $ref: '#/channels/policy.VersionDeprecated'
  policy.RemovalScheduled:
    action: send
    description: A deprecated line has a date for its removal.
    channel:
      $ref: '#/channels/policy.RemovalScheduled'
  policy.VersionRemoved:
    action: send
    description: A line left the list.
    channel:
      $ref: '#/channels/policy.VersionRemoved'
  policy.SupportedVersionsChanged:
    action: send
    description: 'The last event of an update: the whole list as it now stands.'
    channel:
      $ref: '#/channels/policy.SupportedVersionsChanged'
  policy.VersionPaused:
    action: send
    description: No more upgrades to a version start.
    channel:
      $ref: '#/channels/policy.VersionPaused'
  policy.VersionResumed:
    action: send
    description: Upgrades to a version go on.
    channel:
      $ref: '#/channels/policy.VersionResumed'
  policy.NextStepChanged:
    action: send
    description: The release that an instance would take next. config answers whether it has the values for it.
    channel:
      $ref: '#/channels/policy.NextStepChanged'
  policy.UpgradeScheduled:
    action: send
    description: An upgrade will start at a known time. If that changes, this comes again with the same `upgrade_id`.
    channel:
      $ref: '#/channels/policy.UpgradeScheduled'
  policy.UpgradeStarted:
    action: send
    description: config is to deploy the new release. Exactly one outcome follows.
    channel:
      $ref: '#/channels/policy.UpgradeStarted'
  policy.UpgradeCompleted:
    action: send
    description: The new release is active.
    channel:
      $ref: '#/channels/policy.UpgradeCompleted'
  policy.UpgradeFailed:
    action: send
    description: The new release did not become active, and the instance is on hold.
    channel:
      $ref: '#/channels/policy.UpgradeFailed'
  policy.UpgradeCancelled:
    action: send
    description: An upgrade was withdrawn or overtaken.
    channel:
      $ref: '#/channels/policy.UpgradeCancelled'
  policy.UpgradeBlocked:
    action: send
    description: An instance must leave its unsupported line, and cannot until somebody acts.
    channel:
      $ref: '#/channels/policy.UpgradeBlocked'
  policy.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/policy.StoreRestored'
  policy.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/policy.Resumed'
  policy.EventParked:
    action: send
    description: The service could not act on an event, and holds back later ones of that instance or product.
    channel:
      $ref: '#/channels/policy.EventParked'
  policy.EventUnparked:
    action: send
    description: A parked event was replayed with success, or discarded.
    channel:
      $ref: '#/channels/policy.EventUnparked'
  policy.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/policy.KeyRotationStarted'
  policy.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/policy.KeyRotated'
  policy.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/policy.CommandSucceeded'
  policy.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/policy.CommandRejected'
  config.ConfigRequired:
    action: send
    description: An instance's first install, or its next step, lacks required values.
    channel:
      $ref: '#/channels/config.ConfigRequired'
  config.ConfigSatisfied:
    action: send
    description: An instance has all that this release requires.
    channel:
      $ref: '#/channels/config.ConfigSatisfied'
  config.DeploymentRequested:
    action: send
    description: stage is to run this vector.
    channel:
      $ref: '#/channels/config.DeploymentRequested'
  config.DeploymentRefused:
    action: send
    description: An install or an upgrade could not be rendered.
    channel:
      $ref: '#/channels/config.DeploymentRefused'
  config.MigrationsAdopted:
    action: send
    description: The release that an instance was adopted on has since been published. Its migrations count as done.
    channel:
      $ref: '#/channels/config.MigrationsAdopted'
  config.ReleasePublished:
    action: send
    description: A release can now be deployed.
    channel:
      $ref: '#/channels/config.ReleasePublished'
  config.AppVersionCreated:
    action: send
    description: An instance has a new app version.
    channel:
      $ref: '#/channels/config.AppVersionCreated'
  config.ConfigSaved:
    action: send
    description: A revision was saved.
    channel:
      $ref: '#/channels/config.ConfigSaved'
  config.ConfigRestored:
    action: send
    description: An earlier revision is current again.
    channel:
      $ref: '#/channels/config.ConfigRestored'
  config.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/config.StoreRestored'
  config.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/config.Resumed'
  config.EventParked:
    action: send
    description: The service could not act on an event, and holds back later ones of that instance or product.
    channel:
      $ref: '#/channels/config.EventParked'
  config.EventUnparked:
    action: send
    description: A parked event was replayed with success, or discarded.
    channel:
      $ref: '#/channels/config.EventUnparked'
  config.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/config.KeyRotationStarted'
  config.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/config.KeyRotated'
  config.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/config.CommandSucceeded'
  config.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/config.CommandRejected'
  stage.TargetCompared:
    action: send
    description: An executor has looked at a target, and stage will do nothing that sets it back.
    channel:
      $ref: '#/channels/stage.TargetCompared'
  stage.StageCreated:
    action: send
    description: A new instance has its stage, with no StageVersion yet.
    channel:
      $ref: '#/channels/stage.StageCreated'
  stage.StageVersionCreated:
    action: send
    description: A new StageVersion is the desired one.
    channel:
      $ref: '#/channels/stage.StageVersionCreated'
  stage.StageVersionActivated:
    action: send
    description: A StageVersion runs.
    channel:
      $ref: '#/channels/stage.StageVersionActivated'
  stage.StageVersionFailed:
    action: send
    description: A step failed, or stage refused the vector. What was active stays so.
    channel:
      $ref: '#/channels/stage.StageVersionFailed'
  stage.StageVersionRetried:
    action: send
    description: A failed StageVersion is under way again.
    channel:
      $ref: '#/channels/stage.StageVersionRetried'
  stage.StageVersionSuperseded:
    action: send
    description: A newer StageVersion was created before this one became active.
    channel:
      $ref: '#/channels/stage.StageVersionSuperseded'
  stage.StageVersionRetired:
    action: send
    description: A newer StageVersion is active in this one's place.
    channel:
      $ref: '#/channels/stage.StageVersionRetired'
  stage.StageVersionCollected:
    action: send
    description: Nothing uses a StageVersion any more, and it can no longer be rolled back to.
    channel:
      $ref: '#/channels/stage.StageVersionCollected'
  stage.VectorDeploymentChanged:
    action: send
    description: A StageVersion's VectorDeployment was created, or has moved on.
    channel:
      $ref: '#/channels/stage.VectorDeploymentChanged'
  stage.MigrationChanged:
    action: send
    description: A StageVersion's Migration was created, or has moved on.
    channel:
      $ref: '#/channels/stage.MigrationChanged'
  stage.ActivationChanged:
    action: send
    description: A StageVersion's Activation was created, or has moved on.
    channel:
      $ref: '#/channels/stage.ActivationChanged'
  stage.MigrationRecorded:
    action: send
    description: One migration's entry in the ledger has changed.
    channel:
      $ref: '#/channels/stage.MigrationRecorded'
  stage.ActivationConfirmed:
    action: send
    description: '`ConfirmActivation` has said how a hand-over went.'
    channel:
      $ref: '#/channels/stage.ActivationConfirmed'
  stage.UsageAcquired:
    action: send
    description: A usage was added or renewed. Those that follow from a StageVersion's state have no event.
    channel:
      $ref: '#/channels/stage.UsageAcquired'
  stage.UsageReleased:
    action: send
    description: A usage was given up, or has expired.
    channel:
      $ref: '#/channels/stage.UsageReleased'
  stage.StageDegraded:
    action: send
    description: A failure has left objects partly changed.
    channel:
      $ref: '#/channels/stage.StageDegraded'
  stage.StageRepaired:
    action: send
    description: A degraded stage runs one whole StageVersion again.
    channel:
      $ref: '#/channels/stage.StageRepaired'
  stage.CleanUpFinished:
    action: send
    description: What only these collected StageVersions had deployed is gone.
    channel:
      $ref: '#/channels/stage.CleanUpFinished'
  stage.CleanUpFailed:
    action: send
    description: Deleting the objects of collected StageVersions, or of a leaving instance, will be tried again.
    channel:
      $ref: '#/channels/stage.CleanUpFailed'
  stage.StageRemoved:
    action: send
    description: A leaving instance's stage is wound down.
    channel:
      $ref: '#/channels/stage.StageRemoved'
  stage.WorkOffered:
    action: send
    description: Work waits for an executor. `reason` says why, if one has put it off.
    channel:
      $ref: '#/channels/stage.WorkOffered'
  stage.WorkWithdrawn:
    action: send
    description: Claimed work is no longer wanted. Its executor learns so from `ExtendLease`.
    channel:
      $ref: '#/channels/stage.WorkWithdrawn'
  stage.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/stage.StoreRestored'
  stage.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/stage.Resumed'
  stage.EventParked:
    action: send
    description: The service could not act on an event, and holds back later ones of that instance or product.
    channel:
      $ref: '#/channels/stage.EventParked'
  stage.EventUnparked:
    action: send
    description: A parked event was replayed with success, or discarded.
    channel:
      $ref: '#/channels/stage.EventUnparked'
  stage.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/stage.KeyRotationStarted'
  stage.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/stage.KeyRotated'
  stage.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/stage.CommandSucceeded'
  stage.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/stage.CommandRejected'
  routing.RoutingConfigured:
    action: send
    description: A product's routing settings changed.
    channel:
      $ref: '#/channels/routing.RoutingConfigured'
  routing.ConsoleAdded:
    action: send
    description: A version needs a console.
    channel:
      $ref: '#/channels/routing.ConsoleAdded'
  routing.ConsoleRemoved:
    action: send
    description: Nothing needs a version's console any more.
    channel:
      $ref: '#/channels/routing.ConsoleRemoved'
  routing.OfferChanged:
    action: send
    description: The default console changed, or the versions offered for a new instance did.
    channel:
      $ref: '#/channels/routing.OfferChanged'
  routing.RoutingPlanned:
    action: send
    description: A plan was handed to the deployer. It takes the place of any before it that was not applied.
    channel:
      $ref: '#/channels/routing.RoutingPlanned'
  routing.RoutesApplied:
    action: send
    description: 'A plan was carried out to its end: these consoles are served, and all others are gone.'
    channel:
      $ref: '#/channels/routing.RoutesApplied'
  routing.RoutingPlanFailed:
    action: send
    description: A plan stopped at a step that failed. It is tried again at `retry_at`, if that could help.
    channel:
      $ref: '#/channels/routing.RoutingPlanFailed'
  routing.WorkOffered:
    action: send
    description: Work waits for an executor. `reason` says why, if one has put it off.
    channel:
      $ref: '#/channels/routing.WorkOffered'
  routing.WorkWithdrawn:
    action: send
    description: Claimed work is no longer wanted. Its executor learns so from `ExtendLease`.
    channel:
      $ref: '#/channels/routing.WorkWithdrawn'
  routing.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/routing.StoreRestored'
  routing.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/routing.Resumed'
  routing.EventParked:
    action: send
    description: The service could not act on an event, and holds back later ones of that instance or product.
    channel:
      $ref: '#/channels/routing.EventParked'
  routing.EventUnparked:
    action: send
    description: A parked event was replayed with success, or discarded.
    channel:
      $ref: '#/channels/routing.EventUnparked'
  routing.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/routing.KeyRotationStarted'
  routing.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/routing.KeyRotated'
  routing.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/routing.CommandSucceeded'
  routing.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/routing.CommandRejected'
  notifier.CustomerNotified:
    action: send
    description: A notice was stored, and queued for each destination that takes it.
    channel:
      $ref: '#/channels/notifier.CustomerNotified'
  notifier.DestinationSet:
    action: send
    description: A destination was added or replaced.
    channel:
      $ref: '#/channels/notifier.DestinationSet'
  notifier.DestinationRemoved:
    action: send
    description: A destination was removed, by itself or with its instance.
    channel:
      $ref: '#/channels/notifier.DestinationRemoved'
  notifier.DestinationProbed:
    action: send
    description: A test message was queued.
    channel:
      $ref: '#/channels/notifier.DestinationProbed'
  notifier.DestinationRetried:
    action: send
    description: A destination is tried ahead of its time.
    channel:
      $ref: '#/channels/notifier.DestinationRetried'
  notifier.DeliverySucceeded:
    action: send
    description: A destination took a message.
    channel:
      $ref: '#/channels/notifier.DeliverySucceeded'
  notifier.DeliveryFailed:
    action: send
    description: A destination did not take a message.
    channel:
      $ref: '#/channels/notifier.DeliveryFailed'
  notifier.DeliveriesAbandoned:
    action: send
    description: A destination has failed for so long that its oldest messages are no longer tried.
    channel:
      $ref: '#/channels/notifier.DeliveriesAbandoned'
  notifier.SendingPaused:
    action: send
    description: Nothing goes out to any destination.
    channel:
      $ref: '#/channels/notifier.SendingPaused'
  notifier.SendingResumed:
    action: send
    description: Messages go out again.
    channel:
      $ref: '#/channels/notifier.SendingResumed'
  notifier.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/notifier.StoreRestored'
  notifier.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/notifier.Resumed'
  notifier.EventParked:
    action: send
    description: The service could not act on an event, and holds back later ones of that instance or product.
    channel:
      $ref: '#/channels/notifier.EventParked'
  notifier.EventUnparked:
    action: send
    description: A parked event was replayed with success, or discarded.
    channel:
      $ref: '#/channels/notifier.EventUnparked'
  notifier.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/notifier.KeyRotationStarted'
  notifier.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/notifier.KeyRotated'
  notifier.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/notifier.CommandSucceeded'
  notifier.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/notifier.CommandRejected'
  dashboard.TokenIssued:
    action: send
    description: Somebody may now sign in.
    channel:
      $ref: '#/channels/dashboard.TokenIssued'
  dashboard.TokenRevoked:
    action: send
    description: A token was ended early.
    channel:
      $ref: '#/channels/dashboard.TokenRevoked'
  dashboard.TokenExpired:
    action: send
    description: A token's time ran out.
    channel:
      $ref: '#/channels/dashboard.TokenExpired'
  dashboard.StoreRestored:
    action: send
    description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
    channel:
      $ref: '#/channels/dashboard.StoreRestored'
  dashboard.Resumed:
    action: send
    description: The pause that followed a restore has ended.
    channel:
      $ref: '#/channels/dashboard.Resumed'
  dashboard.EventParked:
    action: send
    description: The service could not act on an event, and holds back later ones of that instance or product.
    channel:
      $ref: '#/channels/dashboard.EventParked'
  dashboard.EventUnparked:
    action: send
    description: A parked event was replayed with success, or discarded.
    channel:
      $ref: '#/channels/dashboard.EventUnparked'
  dashboard.KeyRotationStarted:
    action: send
    description: The service encrypts with this key from now on.
    channel:
      $ref: '#/channels/dashboard.KeyRotationStarted'
  dashboard.KeyRotated:
    action: send
    description: The service's store needs no other key than this.
    channel:
      $ref: '#/channels/dashboard.KeyRotated'
  dashboard.CommandSucceeded:
    action: send
    description: A queued command was carried out.
    channel:
      $ref: '#/channels/dashboard.CommandSucceeded'
  dashboard.CommandRejected:
    action: send
    description: A command that nobody was waiting for, queued or plainly published, was refused.
    channel:
      $ref: '#/channels/dashboard.CommandRejected'
components:
  schemas:
    AcquireUsage:
      additionalProperties: false
      description: Keep a StageVersion from being collected. Sent again, it renews the owner's usage.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        number:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        owner:
          maxLength: 256
          minLength: 1
          type: string
        reason:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        ttl:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      - number
      - owner
      title: AcquireUsage
      type: object
    Activate:
      description: Put the rest in place, and wait until it is healthy.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        attempt:
          type: integer
        active:
          anyOf:
          - type: integer
          - type: 'null'
        active_digest:
          anyOf:
          - type: string
          - type: 'null'
        kind:
          const: activate
          default: activate
          type: string
        exported:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - adopted
      - number
      - version
      - digest
      - attempt
      - active
      - active_digest
      - exported
      title: Activate
      type: object
    ActivationChanged:
      description: A StageVersion's Activation was created, or has moved on.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        state:
          enum:
          - pending
          - running
          - succeeded
          - exported
          - skipped
          - failed
          - stopped
          type: string
        attempts:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version_state:
          enum:
          - pending
          - deploying
          - migrating
          - activating
          - active
          - retired
          - collected
          - failed
          - superseded
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - state
      - attempts
      - version_state
      title: ActivationChanged
      type: object
    ActivationConfirmed:
      description: '`ConfirmActivation` has said how a hand-over went.'
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        ok:
          type: boolean
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - ok
      title: ActivationConfirmed
      type: object
    AppVersion:
      properties:
        sequence:
          anyOf:
          - type: integer
          - type: 'null'
        version:
          maxLength: 128
          type: string
        config_sequence:
          anyOf:
          - type: integer
          - type: 'null'
        status:
          enum:
          - pending
          - deploying
          - deployed
          - failed
          - past
          type: string
      required:
      - sequence
      - version
      - config_sequence
      - status
      title: AppVersion
      type: object
    AppVersionCreated:
      description: An instance has a new app version.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      title: AppVersionCreated
      type: object
    ApplyPlan:
      description: Bring a product's routing to `manifests`. A target that serves traffic gets there by `steps`.
      properties:
        kind:
          const: plan
          default: plan
          type: string
        product:
          type: string
        number:
          type: integer
        manifests:
          items:
            additionalProperties: true
            type: object
          type: array
        steps:
          items:
            $ref: '#/components/schemas/PlanStep'
          type: array
      required:
      - product
      - number
      - manifests
      - steps
      title: ApplyPlan
      type: object
    Archive:
      properties:
        sequence:
          type: integer
        files:
          additionalProperties:
            anyOf:
            - type: string
            - properties:
                base64:
                  type: string
              required:
              - base64
              type: object
          propertyNames:
            maxLength: 4096
          type: object
      required:
      - sequence
      - files
      title: Archive
      type: object
    Begun:
      properties:
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - next_cursor
      title: Begun
      type: object
    Bundle:
      properties:
        files:
          additionalProperties:
            type: string
          propertyNames:
            maxLength: 4096
          type: object
      required:
      - files
      title: Bundle
      type: object
    Calendar:
      properties:
        ics:
          type: string
      required:
      - ics
      title: Calendar
      type: object
    CancelUpgrade:
      additionalProperties: false
      description: Withdraw a requested upgrade that has not started.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: CancelUpgrade
      type: object
    CatchUp:
      additionalProperties: false
      description: Answered once the service has acted on all that its sources have logged, and on its due timers.
      properties: {}
      title: CatchUp
      type: object
    CaughtUp:
      properties:
        head:
          type: integer
      required:
      - head
      title: CaughtUp
      type: object
    CheckConsoleVersion:
      additionalProperties: false
      description: Whether the version in a URL is the one that an instance runs. None stands for the default console.
      properties:
        instance:
          type: string
        version:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      title: CheckConsoleVersion
      type: object
    ClaimWork:
      additionalProperties: false
      description: Take the work that has waited longest. It is handed out again if its lease runs out.
      properties:
        executor:
          maxLength: 256
          minLength: 1
          type: string
        target:
          maxLength: 256
          minLength: 1
          type: string
        limit:
          default: 1
          maximum: 100
          minimum: 1
          type: integer
        lease_seconds:
          default: 30
          maximum: 3600
          minimum: 1
          type: number
        skip_sites:
          items:
            maxLength: 4096
            type: string
          maxItems: 1000
          type: array
      required:
      - executor
      - target
      title: ClaimWork
      type: object
    Claimed:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Work'
          type: array
      required:
      - items
      title: Claimed
      type: object
    CleanUpFailed:
      description: Deleting the objects of collected StageVersions, or of a leaving instance, will be tried again.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        reason:
          type: string
      required:
      - product
      - instance
      - uid
      - reason
      title: CleanUpFailed
      type: object
    CleanUpFinished:
      description: What only these collected StageVersions had deployed is gone.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        numbers:
          items:
            type: integer
          type: array
      required:
      - product
      - instance
      - uid
      - numbers
      title: CleanUpFinished
      type: object
    CloudEvent:
      properties:
        specversion:
          const: '1.0'
          default: '1.0'
          type: string
        id:
          type: string
        source:
          type: string
        type:
          type: string
        time:
          format: date-time
          type: string
        datacontenttype:
          default: application/json
          type: string
        position:
          type: integer
        era:
          default: ''
          type: string
        actor:
          type: string
        correlationid:
          type: string
        follows:
          default: ''
          type: string
        data:
          additionalProperties: true
          type: object
      required:
      - id
      - source
      - type
      - time
      - position
      - actor
      - correlationid
      - data
      title: CloudEvent
      type: object
    Collect:
      description: 'Remove what the StageVersions in `numbers` deployed, unless one in `kept` deployed it too.


        Where objects run, and a rollback would apply them again, remove all but those of `standing`.'
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        kind:
          const: collect
          default: collect
          type: string
        numbers:
          items:
            type: integer
          type: array
        kept:
          items:
            type: integer
          type: array
        active:
          type: integer
        standing:
          items:
            type: integer
          type: array
      required:
      - product
      - instance
      - uid
      - adopted
      - numbers
      - kept
      - active
      title: Collect
      type: object
    CommandRejected:
      description: A command that nobody was waiting for, queued or plainly published, was refused.
      properties:
        command_id:
          type: string
        command:
          type: string
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        error:
          $ref: '#/components/schemas/Error'
      required:
      - command_id
      - command
      - error
      title: CommandRejected
      type: object
    CommandSucceeded:
      description: A queued command was carried out.
      properties:
        command_id:
          type: string
        command:
          type: string
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        result:
          additionalProperties: true
          type: object
      required:
      - command_id
      - command
      - result
      title: CommandSucceeded
      type: object
    CompareTargets:
      additionalProperties: false
      description: While paused after a restore, have executors look at the targets. Repeat it with each `next_cursor`.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: CompareTargets
      type: object
    Comparison:
      description: An instance's record, beside what its target holds.
      properties:
        instance:
          type: string
        finding:
          enum:
          - pending
          - same
          - ahead
          - behind
          - drifted
          - taken
          - unknown
          type: string
        active:
          anyOf:
          - type: integer
          - type: 'null'
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        found:
          anyOf:
          - $ref: '#/components/schemas/Sighting'
          - type: 'null'
          default: null
        differences:
          items:
            type: string
          type: array
      required:
      - instance
      - finding
      - active
      - version
      title: Comparison
      type: object
    ComparisonPage:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Comparison'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        counts:
          additionalProperties:
            type: integer
          propertyNames:
            enum:
            - pending
            - same
            - ahead
            - behind
            - drifted
            - taken
            - unknown
          type: object
      required:
      - items
      - counts
      title: ComparisonPage
      type: object
    Config:
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        values:
          additionalProperties:
            type: string
          type: object
        missing:
          items:
            type: string
          type: array
      required:
      - version
      - sequence
      - config_sequence
      - values
      - missing
      title: Config
      type: object
    ConfigPreview:
      description: What an upgrade would make of an instance's config, were it to start now.
      properties:
        from_version:
          maxLength: 128
          type: string
        version:
          maxLength: 128
          type: string
        values:
          additionalProperties:
            type: string
          type: object
        added:
          items:
            type: string
          type: array
        dropped:
          items:
            type: string
          type: array
        changed:
          items:
            type: string
          type: array
        missing:
          items:
            type: string
          type: array
        left_behind:
          items:
            type: string
          type: array
      required:
      - from_version
      - version
      - values
      - added
      - dropped
      - changed
      - missing
      - left_behind
      title: ConfigPreview
      type: object
    ConfigRequired:
      description: An instance's first install, or its next step, lacks required values.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        missing:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - version
      - missing
      title: ConfigRequired
      type: object
    ConfigRestored:
      description: An earlier revision is current again.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      title: ConfigRestored
      type: object
    ConfigSatisfied:
      description: An instance has all that this release requires.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - instance
      - uid
      - version
      title: ConfigSatisfied
      type: object
    ConfigSaved:
      description: A revision was saved.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        changed:
          items:
            type: string
          type: array
        message:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - changed
      title: ConfigSaved
      type: object
    ConfigureProduct:
      additionalProperties: false
      description: 'Create a product, or replace its settings.


        `max_concurrent_upgrades` and `pause_after_failures` guard a rollout, so one that is left out stays as it

        is, and only null lifts it. Any other that is left out goes back to its default.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        deprecation_period:
          default: P3M
          maxLength: 64
          type: string
        force_major:
          default: false
          type: boolean
        max_concurrent_upgrades:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        pause_after_failures:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
      required:
      - product
      title: ConfigureProduct
      type: object
    ConfigureRouting:
      additionalProperties: false
      description: Say where a product's consoles run, and on which host they are reached. Replaces all its settings.
      properties:
        namespace:
          type: string
        host:
          maxLength: 256
          minLength: 1
          type: string
        name:
          type: string
        image:
          maxLength: 256
          minLength: 1
          type: string
        port:
          maximum: 65535
          minimum: 1
          type: integer
        paths:
          items:
            maxLength: 256
            minLength: 1
            type: string
          maxItems: 16
          minItems: 1
          type: array
        backend:
          default: istio
          enum:
          - istio
          - gateway-api
          type: string
        placement:
          anyOf:
          - oneOf:
            - $ref: '#/components/schemas/DirectoryPlacement'
            - $ref: '#/components/schemas/KubernetesPlacement'
            - $ref: '#/components/schemas/CustomPlacement'
          - type: 'null'
          default: null
        scheme:
          default: https
          enum:
          - https
          - http
          type: string
        list_path:
          default: /
          maxLength: 256
          minLength: 1
          type: string
        instance_path:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        pod:
          $ref: '#/components/schemas/Pod'
          default:
            replicas: 1
            env: {}
            env_from_secrets: []
            image_pull_secrets: []
            service_account: null
            resources:
              limits: {}
              requests: {}
            readiness:
              failure_threshold: 3
              initial_delay_seconds: 0
              path: null
              period_seconds: 10
              timeout_seconds: 1
            liveness: null
        legacy:
          anyOf:
          - $ref: '#/components/schemas/Legacy'
          - type: 'null'
          default: null
        ingress_gateway:
          anyOf:
          - $ref: '#/components/schemas/IngressGateway'
          - type: 'null'
          default: null
        openshift_route:
          default: false
          type: boolean
        parent_gateway:
          anyOf:
          - $ref: '#/components/schemas/ParentGateway'
          - type: 'null'
          default: null
        drain:
          default: PT10S
          maxLength: 64
          type: string
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
      required:
      - namespace
      - host
      - name
      - image
      - port
      - product
      title: ConfigureRouting
      type: object
    ConfirmActivation:
      additionalProperties: false
      description: Say how a hand-over went, for a placement with `confirm`.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        number:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        ok:
          type: boolean
        reason:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      - number
      - ok
      title: ConfirmActivation
      type: object
    ConsoleAdded:
      description: A version needs a console.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        reason:
          type: string
      required:
      - product
      - version
      - reason
      title: ConsoleAdded
      type: object
    ConsoleCheck:
      properties:
        product:
          type: string
        match:
          type: boolean
        expected:
          maxLength: 128
          type: string
        url:
          type: string
        list_url:
          type: string
      required:
      - product
      - match
      - expected
      - url
      - list_url
      title: ConsoleCheck
      type: object
    ConsoleRemoved:
      description: Nothing needs a version's console any more.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: ConsoleRemoved
      type: object
    CountInstances:
      additionalProperties: false
      description: How many of the selected instances there are of each product, running version and status.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        status:
          anyOf:
          - items:
              enum:
              - onboarding
              - current
              - waiting
              - needs-config
              - upgrading
              - failed
              - blocked
              - removing
              type: string
            maxItems: 8
            minItems: 1
            type: array
          - type: 'null'
          default: null
        search:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        starts_with:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        forced_before:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      title: CountInstances
      type: object
    CustomPlacement:
      description: An executor of your own does the work. It claims the target `custom/NAME`.
      properties:
        deadline:
          default: PT15M
          maxLength: 64
          type: string
        migration_deadline:
          default: PT1H
          maxLength: 64
          type: string
        target:
          const: custom
          default: custom
          type: string
        name:
          type: string
        options:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 32
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
      required:
      - name
      title: CustomPlacement
      type: object
    CustomerNotified:
      description: A notice was stored, and queued for each destination that takes it.
      properties:
        kind:
          enum:
          - version-supported
          - version-deprecated
          - removal-scheduled
          - removal-reminder
          - removal-called-off
          - upgrade-scheduled
          - upgrade-missed
          - upgrade-forced
          - upgrade-blocked
          - upgrade-cancelled
          - upgrade-completed
          - upgrade-failed
          type: string
        title:
          type: string
        body:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        number:
          type: integer
        destinations:
          type: integer
      required:
      - kind
      - title
      - body
      - product
      - instance
      - uid
      - number
      - destinations
      title: CustomerNotified
      type: object
    DeliveriesAbandoned:
      description: A destination has failed for so long that its oldest messages are no longer tried.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        count:
          type: integer
      required:
      - product
      - instance
      - destination
      - count
      title: DeliveriesAbandoned
      type: object
    Delivery:
      description: One message on its way to one destination.
      properties:
        number:
          type: integer
        notice:
          anyOf:
          - type: integer
          - type: 'null'
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        title:
          type: string
        state:
          enum:
          - pending
          - delivered
          - abandoned
          type: string
        attempts:
          type: integer
        error:
          anyOf:
          - type: string
          - type: 'null'
        queued_at:
          format: date-time
          type: string
        delivered_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - number
      - notice
      - product
      - instance
      - destination
      - title
      - state
      - attempts
      - error
      - queued_at
      - delivered_at
      title: Delivery
      type: object
    DeliveryFailed:
      description: A destination did not take a message.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        delivery:
          type: integer
        notice:
          anyOf:
          - type: integer
          - type: 'null'
        attempt:
          type: integer
        error:
          type: string
        retry_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - product
      - instance
      - destination
      - delivery
      - notice
      - attempt
      - error
      - retry_at
      title: DeliveryFailed
      type: object
    DeliverySucceeded:
      description: A destination took a message.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        delivery:
          type: integer
        notice:
          anyOf:
          - type: integer
          - type: 'null'
        attempt:
          type: integer
      required:
      - product
      - instance
      - destination
      - delivery
      - notice
      - attempt
      title: DeliverySucceeded
      type: object
    Deploy:
      description: Check everything, and put in place what the migrations need. What runs is left alone.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        attempt:
          type: integer
        active:
          anyOf:
          - type: integer
          - type: 'null'
        active_digest:
          anyOf:
          - type: string
          - type: 'null'
        kind:
          const: deploy
          default: deploy
          type: string
        migrations:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - adopted
      - number
      - version
      - digest
      - attempt
      - active
      - active_digest
      - migrations
      title: Deploy
      type: object
    DeployVersion:
      additionalProperties: false
      description: Deploy the current revision of an app version of the desired or the running release.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
      required:
      - instance
      title: DeployVersion
      type: object
    DeploymentRefused:
      description: An install or an upgrade could not be rendered.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        reason:
          type: string
        missing:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - version
      - reason
      title: DeploymentRefused
      type: object
    DeploymentRequested:
      description: stage is to run this vector.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        migrations:
          items:
            $ref: '#/components/schemas/PlannedMigration'
          type: array
        left_behind:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - purpose
      title: DeploymentRequested
      type: object
    DeprecationAnnounced:
      description: The instance's line is deprecated, or it has come to a line that is.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        removable_from:
          format: date-time
          type: string
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      - removable_from
      title: DeprecationAnnounced
      type: object
    Destination:
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        name:
          type: string
        url:
          type: string
        kinds:
          anyOf:
          - items:
              enum:
              - version-supported
              - version-deprecated
              - removal-scheduled
              - removal-reminder
              - removal-called-off
              - upgrade-scheduled
              - upgrade-missed
              - upgrade-forced
              - upgrade-blocked
              - upgrade-cancelled
              - upgrade-completed
              - upgrade-failed
              type: string
            type: array
          - type: 'null'
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
        pending:
          type: integer
        delivered_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        failing_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        error:
          anyOf:
          - type: string
          - type: 'null'
        next_try_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - product
      - instance
      - name
      - url
      - kinds
      - selector
      - pending
      - delivered_at
      - failing_since
      - error
      - next_try_at
      title: Destination
      type: object
    DestinationProbed:
      description: A test message was queued.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        delivery:
          type: integer
      required:
      - product
      - instance
      - destination
      - delivery
      title: DestinationProbed
      type: object
    DestinationRemoved:
      description: A destination was removed, by itself or with its instance.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
      required:
      - product
      - instance
      - destination
      title: DestinationRemoved
      type: object
    DestinationRetried:
      description: A destination is tried ahead of its time.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        requeued:
          type: integer
      required:
      - product
      - instance
      - destination
      - requeued
      title: DestinationRetried
      type: object
    DestinationSet:
      description: A destination was added or replaced.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        destination:
          type: string
        url:
          type: string
        kinds:
          anyOf:
          - items:
              enum:
              - version-supported
              - version-deprecated
              - removal-scheduled
              - removal-reminder
              - removal-called-off
              - upgrade-scheduled
              - upgrade-missed
              - upgrade-forced
              - upgrade-blocked
              - upgrade-cancelled
              - upgrade-completed
              - upgrade-failed
              type: string
            type: array
          - type: 'null'
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
      required:
      - product
      - instance
      - destination
      - url
      - kinds
      - selector
      title: DestinationSet
      type: object
    Detail:
      description: 'One cause of a refusal: a rule that is broken, or a field that is wrong.'
      properties:
        message:
          type: string
        rule:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        field:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - message
      title: Detail
      type: object
    Diff:
      properties:
        values:
          type: string
        rendered:
          type: string
      required:
      - values
      - rendered
      title: Diff
      type: object
    DiffConfig:
      additionalProperties: false
      description: Unified diffs of the values and of the rendered YAML, between any two revisions.
      properties:
        instance:
          type: string
        from:
          $ref: '#/components/schemas/RevisionRef'
        to:
          $ref: '#/components/schemas/RevisionRef'
        expand:
          default: false
          type: boolean
      required:
      - instance
      - from
      - to
      title: DiffConfig
      type: object
    DirectoryPlacement:
      description: Manifests are written under the deployer's data folder.
      properties:
        target:
          const: directory
          default: directory
          type: string
        confirm:
          default: false
          type: boolean
      title: DirectoryPlacement
      type: object
    DiscardParked:
      additionalProperties: false
      description: Give up a parked event for good. Those held behind it follow.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        event_id:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - event_id
      title: DiscardParked
      type: object
    Done:
      description: The result of a command that has nothing to report.
      properties: {}
      title: Done
      type: object
    DownloadVersion:
      additionalProperties: false
      description: An app version as a KOTS archive. It is a command, since it can reveal secrets.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        decrypt:
          default: false
          type: boolean
        for_kots:
          default: false
          type: boolean
      required:
      - instance
      title: DownloadVersion
      type: object
    Draft:
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        files:
          additionalProperties:
            type: string
          propertyNames:
            maxLength: 4096
          type: object
        masked:
          additionalProperties:
            type: string
          propertyNames:
            maxLength: 4096
          type: object
        migrations:
          items:
            $ref: '#/components/schemas/PlannedMigration'
          type: array
      required:
      - version
      - sequence
      - config_sequence
      - files
      - masked
      - migrations
      title: Draft
      type: object
    Error:
      properties:
        code:
          enum:
          - invalid
          - not-found
          - conflict
          - policy-violation
          - too-large
          - unavailable
          - internal
          type: string
        message:
          type: string
        details:
          items:
            $ref: '#/components/schemas/Detail'
          type: array
      required:
      - code
      - message
      - details
      title: Error
      type: object
    EventParked:
      description: The service could not act on an event, and holds back later ones of that instance or product.
      properties:
        event_id:
          type: string
        event_type:
          type: string
        product:
          anyOf:
          - type: string
          - type: 'null'
        instance:
          anyOf:
          - type: string
          - type: 'null'
        error:
          type: string
      required:
      - event_id
      - event_type
      - product
      - instance
      - error
      title: EventParked
      type: object
    EventUnparked:
      description: A parked event was replayed with success, or discarded.
      properties:
        event_id:
          type: string
        event_type:
          type: string
        product:
          anyOf:
          - type: string
          - type: 'null'
        instance:
          anyOf:
          - type: string
          - type: 'null'
        discarded:
          type: boolean
      required:
      - event_id
      - event_type
      - product
      - instance
      - discarded
      title: EventUnparked
      type: object
    ExplainRoute:
      additionalProperties: false
      description: Which console gets a URL, and why.
      properties:
        product:
          type: string
        url:
          maxLength: 4096
          type: string
      required:
      - product
      - url
      title: ExplainRoute
      type: object
    ExtendLease:
      additionalProperties: false
      description: Keep claimed work for `lease_seconds` from now, and learn whether it is still wanted.
      properties:
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
        lease_seconds:
          default: 30
          maximum: 3600
          minimum: 1
          type: number
      required:
      - token
      title: ExtendLease
      type: object
    Failure:
      properties:
        number:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
        output:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - number
      - reason
      - output
      title: Failure
      type: object
    FetchBundle:
      additionalProperties: false
      description: The rendered manifests of a deployment, secrets included.
      properties:
        digest:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - digest
      title: FetchBundle
      type: object
    FetchDraft:
      additionalProperties: false
      description: The manifests that deploying a revision would give, secrets included, for an executor's dry run.
      properties:
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: FetchDraft
      type: object
    FetchStanding:
      additionalProperties: false
      description: 'Where an instance is placed, and what it runs: what an executor needs for a dry run.'
      properties:
        instance:
          type: string
      required:
      - instance
      title: FetchStanding
      type: object
    FieldChange:
      description: Each side is JSON text, the mask, or null for a field that is not there.
      properties:
        path:
          type: string
        before:
          anyOf:
          - type: string
          - type: 'null'
        after:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - path
      - before
      - after
      title: FieldChange
      type: object
    Forecast:
      description: '`items` is one page of the upgrades, in order of time. All else covers the whole forecast.'
      properties:
        items:
          items:
            $ref: '#/components/schemas/ForecastUpgrade'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        product:
          type: string
        until:
          format: date-time
          type: string
        total:
          type: integer
        changes:
          items:
            $ref: '#/components/schemas/ListChange'
          type: array
        waves:
          items:
            $ref: '#/components/schemas/Wave'
          type: array
        days:
          items:
            $ref: '#/components/schemas/ForecastDay'
          type: array
        stalls:
          items:
            $ref: '#/components/schemas/Stall'
          type: array
        warnings:
          items:
            type: string
          type: array
      required:
      - items
      - product
      - until
      - total
      - changes
      - waves
      - days
      - stalls
      - warnings
      title: Forecast
      type: object
    ForecastDay:
      properties:
        day:
          format: date
          type: string
        upgrades:
          type: integer
        forced:
          type: integer
      required:
      - day
      - upgrades
      - forced
      title: ForecastDay
      type: object
    ForecastUpgrade:
      properties:
        at:
          format: date-time
          type: string
        instance:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          type: boolean
        manual:
          type: boolean
      required:
      - at
      - instance
      - from_version
      - to_version
      - kind
      - forced
      - manual
      title: ForecastUpgrade
      type: object
    Form:
      description: Values that the schema lacks, as all do if there is no schema, are in a last group with no name.
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          anyOf:
          - type: integer
          - type: 'null'
        config_sequence:
          anyOf:
          - type: integer
          - type: 'null'
        has_schema:
          type: boolean
        groups:
          items:
            $ref: '#/components/schemas/FormGroup'
          type: array
        missing:
          items:
            type: string
          type: array
      required:
      - version
      - sequence
      - config_sequence
      - has_schema
      - groups
      - missing
      title: Form
      type: object
    FormGroup:
      properties:
        name:
          type: string
        title:
          default: ''
          type: string
        description:
          default: ''
          type: string
        applies:
          default: true
          type: boolean
        items:
          items:
            $ref: '#/components/schemas/FormItem'
          type: array
      required:
      - name
      - items
      title: FormGroup
      type: object
    FormItem:
      description: An item of the schema, with its templates run. A `label` or a `heading` has no value.
      properties:
        name:
          type: string
        type:
          enum:
          - text
          - textarea
          - password
          - bool
          - file
          - select_one
          - radio
          - dropdown
          - label
          - heading
          type: string
        title:
          default: ''
          type: string
        help_text:
          default: ''
          type: string
        value:
          default: ''
          type: string
        is_set:
          default: false
          type: boolean
        default:
          type: string
          default: ''
        filename:
          default: ''
          type: string
        secret:
          default: false
          type: boolean
        required:
          default: false
          type: boolean
        readonly:
          default: false
          type: boolean
        hidden:
          default: false
          type: boolean
        repeatable:
          default: false
          type: boolean
        applies:
          default: true
          type: boolean
        options:
          items:
            $ref: '#/components/schemas/FormOption'
          type: array
        problem:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - name
      - type
      title: FormItem
      type: object
    FormOption:
      properties:
        name:
          type: string
        title:
          type: string
      required:
      - name
      - title
      title: FormOption
      type: object
    Freeze:
      description: A time in which no upgrade starts. It is over at `end`.
      properties:
        name:
          type: string
        start:
          format: date-time
          type: string
        end:
          format: date-time
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - name
      - start
      - end
      title: Freeze
      type: object
    Freezes:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Freeze'
          type: array
      required:
      - items
      title: Freezes
      type: object
    GetCalendar:
      additionalProperties: false
      description: An instance's coming upgrades, deadlines and freezes. It names no other instance.
      properties:
        instance:
          type: string
      required:
      - instance
      title: GetCalendar
      type: object
    GetConfig:
      additionalProperties: false
      description: The values in effect, with secrets masked.
      properties:
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: GetConfig
      type: object
    GetConfigForm:
      additionalProperties: false
      description: The schema, resolved against the chosen app version's values, for a form to be built from.
      properties:
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        values:
          additionalProperties:
            type: string
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
      required:
      - instance
      title: GetConfigForm
      type: object
    GetDelivery:
      additionalProperties: false
      description: How one delivery stands.
      properties:
        number:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
      required:
      - number
      title: GetDelivery
      type: object
    GetForecast:
      additionalProperties: false
      description: 'Every upgrade to come, if each succeeds and nobody steps in.


        With `versions` it is the dry run of a list change: what `SetSupportedVersions` would lead to.'
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        versions:
          anyOf:
          - items:
              maxLength: 128
              type: string
            maxItems: 1000
            type: array
          - type: 'null'
          default: null
        deprecated_since:
          anyOf:
          - additionalProperties:
              format: date-time
              type: string
            propertyNames:
              maxLength: 128
            type: object
          - type: 'null'
          default: null
        upgrade_takes:
          default: PT5M
          maxLength: 64
          type: string
      required:
      - product
      title: GetForecast
      type: object
    GetInstance:
      additionalProperties: false
      description: What an instance runs, where it is going, and why it is not moving.
      properties:
        instance:
          type: string
      required:
      - instance
      title: GetInstance
      type: object
    GetKeys:
      additionalProperties: false
      description: Which keys the service's secrets are encrypted with.
      properties: {}
      title: GetKeys
      type: object
    GetRollouts:
      additionalProperties: false
      description: How far each supported version of a product has come, and how its slots are used.
      properties:
        product:
          type: string
      required:
      - product
      title: GetRollouts
      type: object
    GetRouting:
      additionalProperties: false
      description: The consoles to keep, and the Kubernetes objects for them.
      properties:
        product:
          type: string
      required:
      - product
      title: GetRouting
      type: object
    GetSending:
      additionalProperties: false
      description: Whether sending is paused, and why.
      properties: {}
      title: GetSending
      type: object
    GetStage:
      additionalProperties: false
      description: Which StageVersion is desired, and which is active.
      properties:
        instance:
          type: string
      required:
      - instance
      title: GetStage
      type: object
    GetStageVersion:
      additionalProperties: false
      description: 'One StageVersion: by default the desired one.'
      properties:
        instance:
          type: string
        number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: GetStageVersion
      type: object
    GetStatus:
      additionalProperties: false
      description: How far behind the service is, and whether any event is stuck.
      properties: {}
      title: GetStatus
      type: object
    GetSupportedVersions:
      additionalProperties: false
      description: A product's supported list, ascending.
      properties:
        product:
          type: string
      required:
      - product
      title: GetSupportedVersions
      type: object
    GetUpgradeGraph:
      additionalProperties: false
      description: 'What a customer may see: their version, the supported ones with their dates, and the way up.'
      properties:
        instance:
          type: string
      required:
      - instance
      title: GetUpgradeGraph
      type: object
    GraphStep:
      properties:
        version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        automatic:
          type: boolean
        forced:
          type: boolean
        from_version:
          maxLength: 128
          type: string
        expected_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - version
      - kind
      - automatic
      - forced
      - from_version
      - expected_at
      title: GraphStep
      type: object
    GraphVersion:
      properties:
        version:
          maxLength: 128
          type: string
        deprecated:
          type: boolean
        removable_from:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        removal_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        supported_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        deprecated_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        paused:
          default: false
          type: boolean
        supported:
          type: boolean
        running:
          type: boolean
      required:
      - version
      - deprecated
      - removable_from
      - removal_at
      - supported
      - running
      title: GraphVersion
      type: object
    HistoryEntry:
      properties:
        config_sequence:
          type: integer
        actor:
          type: string
        time:
          format: date-time
          type: string
        message:
          anyOf:
          - type: string
          - type: 'null'
        changed:
          items:
            type: string
          type: array
        current:
          type: boolean
      required:
      - config_sequence
      - actor
      - time
      - message
      - changed
      - current
      title: HistoryEntry
      type: object
    IngressGateway:
      description: An Istio ingress gateway of the consoles' own, in their namespace.
      properties:
        name:
          type: string
        replicas:
          default: 1
          maximum: 100
          minimum: 1
          type: integer
        service_type:
          default: ClusterIP
          enum:
          - ClusterIP
          - NodePort
          - LoadBalancer
          type: string
      required:
      - name
      title: IngressGateway
      type: object
    Inspect:
      description: Change nothing, and report as `found` what the target holds. It may run beside other work.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        kind:
          const: inspect
          default: inspect
          type: string
        active:
          anyOf:
          - type: integer
          - type: 'null'
        active_digest:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - product
      - instance
      - uid
      - adopted
      - active
      - active_digest
      title: Inspect
      type: object
    InstallRetargeted:
      description: An instance that runs nothing yet is to install a newer release instead, with the same values.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        replaces:
          maxLength: 128
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - replaces
      title: InstallRetargeted
      type: object
    Instance:
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        desired_version:
          maxLength: 128
          type: string
        status:
          enum:
          - onboarding
          - current
          - waiting
          - needs-config
          - upgrading
          - failed
          - blocked
          - removing
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        hold:
          type: boolean
        hold_cause:
          anyOf:
          - enum:
            - adoption
            - request
            - failure
            - rollback
            type: string
          - type: 'null'
          default: null
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        path:
          items:
            $ref: '#/components/schemas/Step'
          type: array
        upgrade:
          anyOf:
          - $ref: '#/components/schemas/Upgrade'
          - type: 'null'
        window:
          type: string
        next_opening:
          anyOf:
          - $ref: '#/components/schemas/Opening'
          - type: 'null'
          default: null
        next_openings:
          items:
            $ref: '#/components/schemas/Opening'
          type: array
        auto_minor:
          type: boolean
        follows:
          items:
            type: string
          maxItems: 16
          type: array
        soak:
          default: P3D
          maxLength: 64
          type: string
        waits_for:
          items:
            type: string
          maxItems: 16
          type: array
        freezes:
          items:
            $ref: '#/components/schemas/Freeze'
          type: array
        labels:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 64
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        settings:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 128
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        placement:
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
        warnings:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - version
      - desired_version
      - status
      - reason
      - hold
      - forced_upgrade_at
      - path
      - upgrade
      - window
      - auto_minor
      - labels
      - settings
      - placement
      title: Instance
      type: object
    InstanceCount:
      properties:
        product:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        status:
          enum:
          - onboarding
          - current
          - waiting
          - needs-config
          - upgrading
          - failed
          - blocked
          - removing
          type: string
        count:
          type: integer
      required:
      - product
      - version
      - status
      - count
      title: InstanceCount
      type: object
    InstanceCounts:
      properties:
        items:
          items:
            $ref: '#/components/schemas/InstanceCount'
          type: array
      required:
      - items
      title: InstanceCounts
      type: object
    InstanceFreezesChanged:
      description: An instance's own freeze was set or lifted. Holds all of them, as they now stand.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        freezes:
          items:
            $ref: '#/components/schemas/Freeze'
          type: array
      required:
      - product
      - instance
      - uid
      - freezes
      title: InstanceFreezesChanged
      type: object
    InstanceOnboarded:
      description: An instance joined the fleet. If `adopt` is set, it already runs `version`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        adopt:
          default: false
          type: boolean
        deploy:
          default: true
          type: boolean
        hold:
          default: false
          type: boolean
        window:
          type: string
        auto_minor:
          default: false
          type: boolean
        labels:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 64
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        settings:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 128
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        placement:
          default:
            target: directory
            confirm: false
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
        follows:
          items:
            type: string
          maxItems: 16
          type: array
        soak:
          default: P3D
          maxLength: 64
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - window
      title: InstanceOnboarded
      type: object
    InstancePage:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Instance'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        total:
          type: integer
      required:
      - items
      - total
      title: InstancePage
      type: object
    InstanceRemovalStarted:
      description: An instance is leaving. stage winds it down, and answers with `StageRemoved`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        resources:
          enum:
          - keep
          - delete
          type: string
        purge:
          type: boolean
      required:
      - product
      - instance
      - uid
      - resources
      - purge
      title: InstanceRemovalStarted
      type: object
    InstanceRemoved:
      description: An instance is gone, and its name is free.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        purge:
          type: boolean
        left:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - purge
      - left
      title: InstanceRemoved
      type: object
    InstanceStatusChanged:
      description: What an instance runs, is moving to, or waits for has changed.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        desired_version:
          maxLength: 128
          type: string
        status:
          enum:
          - onboarding
          - current
          - waiting
          - needs-config
          - upgrading
          - failed
          - blocked
          - removing
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - desired_version
      - status
      title: InstanceStatusChanged
      type: object
    InstanceUpdated:
      description: An instance's own choices changed. Holds all of them, as they now stand.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        window:
          type: string
        auto_minor:
          type: boolean
        hold:
          type: boolean
        labels:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 64
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        settings:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 128
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        follows:
          items:
            type: string
          maxItems: 16
          type: array
        soak:
          default: P3D
          maxLength: 64
          type: string
      required:
      - product
      - instance
      - uid
      - window
      - auto_minor
      - hold
      - labels
      - settings
      title: InstanceUpdated
      type: object
    InstancesUpdated:
      description: An `UpdateInstances` has been through all its instances.
      properties:
        product:
          type: string
        updated:
          type: integer
        skipped:
          type: integer
      required:
      - product
      - updated
      - skipped
      title: InstancesUpdated
      type: object
    IssueToken:
      additionalProperties: false
      description: Admit whoever presents the secret with this SHA-256 `digest`. `name` is the `actor` of all they
        do.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        name:
          maxLength: 256
          minLength: 1
          type: string
        role:
          enum:
          - operator
          - customer
          type: string
        digest:
          pattern: ^[0-9a-f]{64}$
          type: string
        instances:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          maxProperties: 100
          type: object
        ttl:
          default: P30D
          maxLength: 64
          type: string
      required:
      - name
      - role
      - digest
      title: IssueToken
      type: object
    IssuedToken:
      properties:
        token_id:
          type: string
        name:
          type: string
        role:
          enum:
          - operator
          - customer
          type: string
        instances:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          maxProperties: 100
          type: object
        issued_by:
          type: string
        issued_at:
          format: date-time
          type: string
        expires_at:
          format: date-time
          type: string
        dashboard_url:
          type: string
      required:
      - token_id
      - name
      - role
      - instances
      - issued_by
      - issued_at
      - expires_at
      - dashboard_url
      title: IssuedToken
      type: object
    KeptConsole:
      properties:
        version:
          maxLength: 128
          type: string
        reason:
          type: string
        running:
          type: integer
        arriving:
          type: integer
      required:
      - version
      - reason
      - running
      - arriving
      title: KeptConsole
      type: object
    KeyRotated:
      description: The service's store needs no other key than this.
      properties:
        key:
          type: string
      required:
      - key
      title: KeyRotated
      type: object
    KeyRotationStarted:
      description: The service encrypts with this key from now on.
      properties:
        key:
          type: string
      required:
      - key
      title: KeyRotationStarted
      type: object
    Keys:
      description: Their IDs. Both lists are empty for a service that keeps no secrets.
      properties:
        needed:
          items:
            type: string
          type: array
        available:
          items:
            type: string
          type: array
      required:
      - needed
      - available
      title: Keys
      type: object
    KubernetesPlacement:
      description: Manifests are applied to a cluster.
      properties:
        deadline:
          default: PT15M
          maxLength: 64
          type: string
        migration_deadline:
          default: PT1H
          maxLength: 64
          type: string
        target:
          const: kubernetes
          default: kubernetes
          type: string
        context:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        namespace:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: KubernetesPlacement
      type: object
    Lease:
      properties:
        state:
          enum:
          - held
          - stop
          - lost
          type: string
      required:
      - state
      title: Lease
      type: object
    LedgerEntry:
      description: What became of one migration on one stage.
      properties:
        migration:
          type: string
        state:
          enum:
          - running
          - succeeded
          - exported
          - adopted
          - failed
          type: string
        done:
          type: boolean
        attempts:
          type: integer
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        irreversible:
          type: boolean
      required:
      - migration
      - state
      - done
      - attempts
      - number
      - version
      - irreversible
      title: LedgerEntry
      type: object
    Legacy:
      description: One console for all the versions from before each had its own.
      properties:
        below:
          maxLength: 128
          type: string
        image:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - below
      - image
      title: Legacy
      type: object
    LiftFreeze:
      additionalProperties: false
      description: End a freeze, or call it off.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
      required:
      - name
      title: LiftFreeze
      type: object
    ListChange:
      properties:
        at:
          format: date-time
          type: string
        version:
          maxLength: 128
          type: string
        change:
          enum:
          - supported
          - deprecated
          - removed
          type: string
      required:
      - at
      - version
      - change
      title: ListChange
      type: object
    ListComparisons:
      additionalProperties: false
      description: What `CompareTargets` has found since the last restore, for the targets that are not the `same`.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ListComparisons
      type: object
    ListConfigHistory:
      additionalProperties: false
      description: An app version's revisions, oldest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
      required:
      - instance
      title: ListConfigHistory
      type: object
    ListDeliveries:
      additionalProperties: false
      description: What was sent or is still to be, newest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        state:
          anyOf:
          - enum:
            - pending
            - delivered
            - abandoned
            type: string
          - type: 'null'
          default: null
      title: ListDeliveries
      type: object
    ListDestinations:
      additionalProperties: false
      description: Destinations and their health, oldest first. An instance's list has those of its product too.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        failing:
          default: false
          type: boolean
      title: ListDestinations
      type: object
    ListFreezes:
      additionalProperties: false
      description: A product's freezes, or all that apply to an instance, unless they are over.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: ListFreezes
      type: object
    ListInstances:
      additionalProperties: false
      description: The selected instances, by name. With no `product`, those of all products.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        status:
          anyOf:
          - items:
              enum:
              - onboarding
              - current
              - waiting
              - needs-config
              - upgrading
              - failed
              - blocked
              - removing
              type: string
            maxItems: 8
            minItems: 1
            type: array
          - type: 'null'
          default: null
        search:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        starts_with:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        forced_before:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        count_up_to:
          anyOf:
          - maximum: 1000000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
      title: ListInstances
      type: object
    ListMigrations:
      additionalProperties: false
      description: An instance's migration ledger, in the order of first tries.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: ListMigrations
      type: object
    ListNotices:
      additionalProperties: false
      description: The notices of an instance, of a product or of the whole fleet, newest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        kind:
          anyOf:
          - enum:
            - version-supported
            - version-deprecated
            - removal-scheduled
            - removal-reminder
            - removal-called-off
            - upgrade-scheduled
            - upgrade-missed
            - upgrade-forced
            - upgrade-blocked
            - upgrade-cancelled
            - upgrade-completed
            - upgrade-failed
            type: string
          - type: 'null'
          default: null
      title: ListNotices
      type: object
    ListParked:
      additionalProperties: false
      description: The events that the service could not act on, and those that wait behind them, oldest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ListParked
      type: object
    ListProducts:
      additionalProperties: false
      description: Every product, by name.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ListProducts
      type: object
    ListReleases:
      additionalProperties: false
      description: 'The releases of a product or, with none named, of all: by product, and then by ascending version.'
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      title: ListReleases
      type: object
    ListStageVersions:
      additionalProperties: false
      description: An instance's whole deployment history, oldest first.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: ListStageVersions
      type: object
    ListTokens:
      additionalProperties: false
      description: The tokens that are in force, by ID.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ListTokens
      type: object
    ListUpdate:
      properties:
        product:
          type: string
        versions:
          items:
            $ref: '#/components/schemas/SupportedVersion'
          type: array
        warnings:
          items:
            type: string
          type: array
      required:
      - product
      - versions
      - warnings
      title: ListUpdate
      type: object
    ListVersions:
      additionalProperties: false
      description: An instance's app versions, oldest first, then the newer releases that are pending.
      properties:
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
        cursor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: ListVersions
      type: object
    LogPage:
      properties:
        items:
          items:
            $ref: '#/components/schemas/CloudEvent'
          type: array
        head:
          type: integer
        era:
          default: ''
          type: string
      required:
      - items
      - head
      title: LogPage
      type: object
    Migrate:
      description: Run one migration to its end. `attempt` counts the tries at this ID, across StageVersions.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        attempt:
          type: integer
        active:
          anyOf:
          - type: integer
          - type: 'null'
        active_digest:
          anyOf:
          - type: string
          - type: 'null'
        kind:
          const: migrate
          default: migrate
          type: string
        migration:
          type: string
      required:
      - product
      - instance
      - uid
      - adopted
      - number
      - version
      - digest
      - attempt
      - active
      - active_digest
      - migration
      title: Migrate
      type: object
    MigrationChanged:
      description: A StageVersion's Migration was created, or has moved on.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        state:
          enum:
          - pending
          - running
          - succeeded
          - exported
          - skipped
          - failed
          - stopped
          type: string
        attempts:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version_state:
          enum:
          - pending
          - deploying
          - migrating
          - activating
          - active
          - retired
          - collected
          - failed
          - superseded
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - state
      - attempts
      - version_state
      title: MigrationChanged
      type: object
    MigrationRecorded:
      description: One migration's entry in the ledger has changed.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        migration:
          type: string
        state:
          enum:
          - running
          - succeeded
          - exported
          - adopted
          - failed
          type: string
        done:
          type: boolean
        attempts:
          type: integer
        number:
          type: integer
        version:
          maxLength: 128
          type: string
        irreversible:
          type: boolean
      required:
      - product
      - instance
      - uid
      - migration
      - state
      - done
      - attempts
      - number
      - version
      - irreversible
      title: MigrationRecorded
      type: object
    MigrationsAdopted:
      description: The release that an instance was adopted on has since been published. Its migrations count as
        done.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        migrations:
          items:
            $ref: '#/components/schemas/PlannedMigration'
          type: array
      required:
      - product
      - instance
      - uid
      - version
      - migrations
      title: MigrationsAdopted
      type: object
    NextStepChanged:
      description: The release that an instance would take next. config answers whether it has the values for it.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
      required:
      - product
      - instance
      - uid
      - version
      title: NextStepChanged
      type: object
    Notice:
      properties:
        kind:
          enum:
          - version-supported
          - version-deprecated
          - removal-scheduled
          - removal-reminder
          - removal-called-off
          - upgrade-scheduled
          - upgrade-missed
          - upgrade-forced
          - upgrade-blocked
          - upgrade-cancelled
          - upgrade-completed
          - upgrade-failed
          type: string
        title:
          type: string
        body:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        number:
          type: integer
        product:
          type: string
        instance:
          type: string
        time:
          format: date-time
          type: string
      required:
      - kind
      - title
      - body
      - number
      - product
      - instance
      - time
      title: Notice
      type: object
    Numbered:
      properties:
        number:
          type: integer
      required:
      - number
      title: Numbered
      type: object
    ObjectChange:
      properties:
        action:
          enum:
          - create
          - update
          - delete
          - none
          type: string
        kind:
          type: string
        namespace:
          anyOf:
          - type: string
          - type: 'null'
        name:
          type: string
        fields:
          items:
            $ref: '#/components/schemas/FieldChange'
          type: array
        restarts:
          default: false
          type: boolean
        checked:
          default: true
          type: boolean
      required:
      - action
      - kind
      - namespace
      - name
      title: ObjectChange
      type: object
    OfferChanged:
      description: The default console changed, or the versions offered for a new instance did.
      properties:
        product:
          type: string
        default:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        offered:
          items:
            maxLength: 128
            type: string
          type: array
      required:
      - product
      - default
      - offered
      title: OfferChanged
      type: object
    OnboardInstance:
      additionalProperties: false
      description: Install the product for a customer or, with `adopt`, register an instance that already runs.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        instance:
          type: string
        window:
          maxLength: 256
          minLength: 1
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        auto_minor:
          default: false
          type: boolean
        adopt:
          default: false
          type: boolean
        hold:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        deploy:
          default: true
          type: boolean
        labels:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 64
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        settings:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 128
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        placement:
          anyOf:
          - oneOf:
            - $ref: '#/components/schemas/DirectoryPlacement'
            - $ref: '#/components/schemas/KubernetesPlacement'
            - $ref: '#/components/schemas/CustomPlacement'
          - type: 'null'
          default: null
        follows:
          anyOf:
          - items:
              type: string
            maxItems: 16
            type: array
          - type: 'null'
          default: null
        soak:
          default: P3D
          maxLength: 64
          type: string
      required:
      - product
      - instance
      - window
      title: OnboardInstance
      type: object
    Opening:
      properties:
        start:
          format: date-time
          type: string
        end:
          format: date-time
          type: string
      required:
      - start
      - end
      title: Opening
      type: object
    Outcome:
      properties:
        state:
          enum:
          - succeeded
          - exported
          - failed
          - postponed
          type: string
        reason:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        output:
          anyOf:
          - maxLength: 65536
            type: string
          - type: 'null'
          default: null
        changed:
          default: true
          type: boolean
        location:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        left:
          items:
            maxLength: 4096
            type: string
          maxItems: 1000
          type: array
        found:
          anyOf:
          - $ref: '#/components/schemas/Sighting'
          - type: 'null'
          default: null
        retry_seconds:
          default: 0
          maximum: 3600
          minimum: 0
          type: number
      required:
      - state
      title: Outcome
      type: object
    Page_AppVersion_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AppVersion'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[AppVersion]
      type: object
    Page_Delivery_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Delivery'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Delivery]
      type: object
    Page_Destination_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Destination'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Destination]
      type: object
    Page_HistoryEntry_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/HistoryEntry'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[HistoryEntry]
      type: object
    Page_LedgerEntry_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/LedgerEntry'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[LedgerEntry]
      type: object
    Page_Notice_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Notice'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Notice]
      type: object
    Page_ParkedEvent_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ParkedEvent'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[ParkedEvent]
      type: object
    Page_Product_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Product'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Product]
      type: object
    Page_PublishedRelease_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/PublishedRelease'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[PublishedRelease]
      type: object
    Page_StageVersion_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/StageVersion'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[StageVersion]
      type: object
    Page_Token_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Token'
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - items
      title: Page[Token]
      type: object
    ParentGateway:
      description: The existing Gateway that the HTTPRoutes attach to.
      properties:
        name:
          default: gateway
          maxLength: 256
          minLength: 1
          type: string
        namespace:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        listener:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ParentGateway
      type: object
    ParkedEvent:
      properties:
        event_id:
          type: string
        type:
          type: string
        position:
          type: integer
        product:
          anyOf:
          - type: string
          - type: 'null'
        instance:
          anyOf:
          - type: string
          - type: 'null'
        since:
          format: date-time
          type: string
        error:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - event_id
      - type
      - position
      - product
      - instance
      - since
      - error
      title: ParkedEvent
      type: object
    PauseSending:
      additionalProperties: false
      description: Let nothing out to any destination. Notices are still stored and queued.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        reason:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      title: PauseSending
      type: object
    PauseVersion:
      additionalProperties: false
      description: Start no more upgrades to a supported version, and onboard nobody on it. Those under way go on.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        reason:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - version
      title: PauseVersion
      type: object
    PlanStatus:
      properties:
        number:
          type: integer
        state:
          enum:
          - applying
          - applied
          - failed
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        location:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - number
      - state
      - reason
      - location
      title: PlanStatus
      type: object
    PlanStep:
      description: Apply these objects and wait until they are ready, then delete those, then pause.
      properties:
        apply:
          items:
            additionalProperties: true
            type: object
          type: array
        delete:
          items:
            additionalProperties: true
            type: object
          type: array
        pause_seconds:
          default: 0
          type: number
      title: PlanStep
      type: object
    PlannedMigration:
      properties:
        id:
          type: string
        depends_on:
          items:
            type: string
          type: array
        irreversible:
          default: false
          type: boolean
      required:
      - id
      title: PlannedMigration
      type: object
    Pod:
      properties:
        replicas:
          default: 1
          maximum: 100
          minimum: 1
          type: integer
        env:
          additionalProperties:
            maxLength: 4096
            type: string
          maxProperties: 64
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
        env_from_secrets:
          items:
            maxLength: 256
            minLength: 1
            type: string
          maxItems: 16
          type: array
        image_pull_secrets:
          items:
            maxLength: 256
            minLength: 1
            type: string
          maxItems: 16
          type: array
        service_account:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        resources:
          $ref: '#/components/schemas/Resources'
          default:
            requests: {}
            limits: {}
        readiness:
          $ref: '#/components/schemas/Probe'
          default:
            path: null
            initial_delay_seconds: 0
            period_seconds: 10
            timeout_seconds: 1
            failure_threshold: 3
        liveness:
          anyOf:
          - $ref: '#/components/schemas/Probe'
          - type: 'null'
          default: null
      title: Pod
      type: object
    PrepareVersion:
      additionalProperties: false
      description: Make the app version of a newer release early, so that it can be configured before the upgrade.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - instance
      - version
      title: PrepareVersion
      type: object
    Preview:
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        objects:
          items:
            $ref: '#/components/schemas/ObjectChange'
          type: array
        migrations:
          items:
            type: string
          type: array
      required:
      - version
      - sequence
      - config_sequence
      - objects
      - migrations
      title: Preview
      type: object
    PreviewConfig:
      additionalProperties: false
      description: What a newer release adds, drops and requires. With no `version`, that is the instance's next
        step.
      properties:
        instance:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      title: PreviewConfig
      type: object
    PreviewDeployment:
      additionalProperties: false
      description: 'How deploying an app version would change the live objects, with secrets masked. It changes
        nothing.


        It is a command, since it reads a cluster, and what others have put there is for operators only.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
      required:
      - instance
      title: PreviewDeployment
      type: object
    PreviewWindow:
      additionalProperties: false
      description: How a window is read, and its next openings.
      properties:
        window:
          maxLength: 256
          minLength: 1
          type: string
        after:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        count:
          default: 3
          maximum: 1000
          minimum: 1
          type: integer
      required:
      - window
      title: PreviewWindow
      type: object
    Probe:
      description: A GET of `path` on the console's port or, with no path, a connection to that port.
      properties:
        path:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        initial_delay_seconds:
          default: 0
          maximum: 3600
          minimum: 0
          type: integer
        period_seconds:
          default: 10
          maximum: 3600
          minimum: 1
          type: integer
        timeout_seconds:
          default: 1
          maximum: 3600
          minimum: 1
          type: integer
        failure_threshold:
          default: 3
          maximum: 1000
          minimum: 1
          type: integer
      title: Probe
      type: object
    ProbeDestination:
      additionalProperties: false
      description: Queue a test message, and try the destination now. `GetDelivery` tells how it went.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - name
      title: ProbeDestination
      type: object
    Product:
      properties:
        product:
          type: string
        deprecation_period:
          maxLength: 64
          type: string
        force_major:
          type: boolean
        max_concurrent_upgrades:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        pause_after_failures:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
      required:
      - product
      - deprecation_period
      - force_major
      title: Product
      type: object
    ProductConfigured:
      description: A product was created, or its settings changed.
      properties:
        product:
          type: string
        deprecation_period:
          maxLength: 64
          type: string
        force_major:
          type: boolean
        max_concurrent_upgrades:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        pause_after_failures:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
      required:
      - product
      - deprecation_period
      - force_major
      title: ProductConfigured
      type: object
    ProductFreezesChanged:
      description: A product's freeze was set or lifted. Holds all of them, as they now stand.
      properties:
        product:
          type: string
        freezes:
          items:
            $ref: '#/components/schemas/Freeze'
          type: array
      required:
      - product
      - freezes
      title: ProductFreezesChanged
      type: object
    PublishRelease:
      additionalProperties: false
      description: Store a release for good. `files` are relative to `upstream/`.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        files:
          additionalProperties:
            anyOf:
            - type: string
            - properties:
                base64:
                  type: string
              required:
              - base64
              type: object
          propertyNames:
            maxLength: 4096
          type: object
      required:
      - product
      - version
      - files
      title: PublishRelease
      type: object
    PublishedRelease:
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        published_at:
          format: date-time
          type: string
      required:
      - product
      - version
      - digest
      - published_at
      title: PublishedRelease
      type: object
    ReadEvents:
      additionalProperties: false
      description: Read the service's own log, which is the truth that the stream copies.
      properties:
        after:
          default: 0
          exclusiveMaximum: 9223372036854775808
          minimum: 0
          type: integer
        limit:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
      title: ReadEvents
      type: object
    ReapplyRouting:
      additionalProperties: false
      description: Apply all of a product's objects again now, after a failure or after they were changed by hand.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
      required:
      - product
      title: ReapplyRouting
      type: object
    Receipt:
      properties:
        accepted:
          type: boolean
      required:
      - accepted
      title: Receipt
      type: object
    Release:
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        warnings:
          items:
            type: string
          type: array
      required:
      - product
      - version
      - digest
      title: Release
      type: object
    ReleasePublished:
      description: A release can now be deployed.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        digest:
          type: string
        requires_values:
          default: false
          type: boolean
      required:
      - product
      - version
      - digest
      title: ReleasePublished
      type: object
    ReleaseUsage:
      additionalProperties: false
      description: Give up a usage.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        number:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        owner:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - instance
      - number
      - owner
      title: ReleaseUsage
      type: object
    RemovalAnnounced:
      description: The instance's line has a date for its removal. Comes again if that, or the forced upgrade, changes.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        removal_at:
          format: date-time
          type: string
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      - removal_at
      title: RemovalAnnounced
      type: object
    RemovalApproaching:
      description: A reminder, 30, 7 and 1 days before the instance's line is removed.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        removal_at:
          format: date-time
          type: string
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        days:
          type: integer
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      - removal_at
      - days
      title: RemovalApproaching
      type: object
    RemovalCalledOff:
      description: The date that was announced for the removal of the instance's line no longer holds.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      title: RemovalCalledOff
      type: object
    RemovalScheduled:
      description: A deprecated line has a date for its removal.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        at:
          format: date-time
          type: string
      required:
      - product
      - version
      - at
      title: RemovalScheduled
      type: object
    Remove:
      description: Delete what was deployed for a leaving instance, and report what is `left`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        kind:
          const: remove
          default: remove
          type: string
      required:
      - product
      - instance
      - uid
      - adopted
      title: Remove
      type: object
    RemoveDestination:
      additionalProperties: false
      description: Forget a destination, and whatever still waits for it.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - name
      title: RemoveDestination
      type: object
    RemoveInstance:
      additionalProperties: false
      description: Stop managing an instance. Its name stays taken until `InstanceRemoved`.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        resources:
          default: keep
          enum:
          - keep
          - delete
          type: string
        purge:
          default: false
          type: boolean
      required:
      - instance
      title: RemoveInstance
      type: object
    ReplayParked:
      additionalProperties: false
      description: Try a parked event again. If it succeeds, those held behind it follow.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        event_id:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - event_id
      title: ReplayParked
      type: object
    ReportWork:
      additionalProperties: false
      description: Say how claimed work went, and so end the claim.
      properties:
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
        outcome:
          $ref: '#/components/schemas/Outcome'
      required:
      - token
      - outcome
      title: ReportWork
      type: object
    RequestUpgrade:
      additionalProperties: false
      description: 'Take the next step of the path: now, in the next window, or at a given time.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        when:
          anyOf:
          - enum:
            - now
            - window
            type: string
          - format: date-time
            type: string
          default: now
        override:
          default: false
          type: boolean
      required:
      - instance
      title: RequestUpgrade
      type: object
    Resources:
      properties:
        requests:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          propertyNames:
            enum:
            - cpu
            - memory
            - ephemeral-storage
          type: object
        limits:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          propertyNames:
            enum:
            - cpu
            - memory
            - ephemeral-storage
          type: object
      title: Resources
      type: object
    RestoreConfig:
      additionalProperties: false
      description: Make an earlier revision the current one.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        config_sequence:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        deploy:
          default: false
          type: boolean
      required:
      - instance
      - config_sequence
      title: RestoreConfig
      type: object
    Resume:
      additionalProperties: false
      description: End the pause that follows a restore. stage refuses until every target is compared with the record.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        unchecked:
          default: false
          type: boolean
      title: Resume
      type: object
    ResumeSending:
      additionalProperties: false
      description: Send what was queued during a pause, and all that follows.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      title: ResumeSending
      type: object
    ResumeVersion:
      additionalProperties: false
      description: Lift a version's pause, and count its failures from zero.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: ResumeVersion
      type: object
    Resumed:
      description: The pause that followed a restore has ended.
      properties: {}
      title: Resumed
      type: object
    RetryDestination:
      additionalProperties: false
      description: Try a failing destination now, and queue again what was abandoned.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
      required:
      - name
      title: RetryDestination
      type: object
    RetryStage:
      additionalProperties: false
      description: Make a new attempt at the step that failed.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
      required:
      - instance
      title: RetryStage
      type: object
    RevealConfig:
      additionalProperties: false
      description: As `GetConfig`, with the secrets in the clear.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: RevealConfig
      type: object
    RevealFailure:
      additionalProperties: false
      description: What the executor saw when a StageVersion last failed. A command, since a log can echo secrets.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: RevealFailure
      type: object
    Revision:
      description: The revision that a command made or chose.
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        deploying:
          default: false
          type: boolean
        deployed_sequence:
          default: 0
          type: integer
        changed:
          items:
            type: string
          type: array
        missing:
          items:
            type: string
          type: array
        warnings:
          items:
            type: string
          type: array
      required:
      - version
      - sequence
      - config_sequence
      title: Revision
      type: object
    RevisionRef:
      properties:
        sequence:
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
        config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - sequence
      title: RevisionRef
      type: object
    RevokeToken:
      additionalProperties: false
      description: End a token now, with its sessions, event streams and calendar feeds.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        token_id:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - token_id
      title: RevokeToken
      type: object
    RollBack:
      additionalProperties: false
      description: 'Run an earlier StageVersion''s vector again, as a new StageVersion.


        By default that is the last one active before the desired one: after a failure, the one that still is.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
      required:
      - instance
      title: RollBack
      type: object
    Rollout:
      description: How far a supported version has come. `pending` counts those whose next step it is, by status.
      properties:
        version:
          maxLength: 128
          type: string
        running:
          type: integer
        pending:
          additionalProperties:
            type: integer
          propertyNames:
            enum:
            - onboarding
            - current
            - waiting
            - needs-config
            - upgrading
            - failed
            - blocked
            - removing
          type: object
        behind:
          type: integer
        failures:
          type: integer
        paused_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        pause_reason:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - version
      - running
      - pending
      - behind
      - failures
      - paused_since
      - pause_reason
      title: Rollout
      type: object
    Rollouts:
      properties:
        product:
          type: string
        deprecation_period:
          maxLength: 64
          type: string
        force_major:
          type: boolean
        max_concurrent_upgrades:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        pause_after_failures:
          anyOf:
          - maximum: 10000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
        upgrading:
          type: integer
        queued:
          type: integer
        versions:
          items:
            $ref: '#/components/schemas/Rollout'
          type: array
      required:
      - product
      - deprecation_period
      - force_major
      - upgrading
      - queued
      - versions
      title: Rollouts
      type: object
    RotateKey:
      additionalProperties: false
      description: Move the store to another key of its key file. What is stored follows in the background.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        key:
          maxLength: 256
          minLength: 1
          type: string
      required:
      - key
      title: RotateKey
      type: object
    Route:
      properties:
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        reason:
          type: string
        deployment:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - version
      - reason
      title: Route
      type: object
    RoutesApplied:
      description: 'A plan was carried out to its end: these consoles are served, and all others are gone.'
      properties:
        product:
          type: string
        plan:
          type: integer
        consoles:
          items:
            maxLength: 128
            type: string
          type: array
        default:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        location:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - product
      - plan
      - consoles
      - default
      - location
      title: RoutesApplied
      type: object
    Routing:
      properties:
        product:
          type: string
        consoles:
          items:
            maxLength: 128
            type: string
          type: array
        default:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        offered:
          items:
            maxLength: 128
            type: string
          type: array
        kept:
          items:
            $ref: '#/components/schemas/KeptConsole'
          type: array
        settings:
          anyOf:
          - $ref: '#/components/schemas/RoutingSettings'
          - type: 'null'
        manifests:
          items:
            additionalProperties: true
            type: object
          type: array
        istio_operator:
          anyOf:
          - additionalProperties: true
            type: object
          - type: 'null'
          default: null
        plan:
          anyOf:
          - $ref: '#/components/schemas/PlanStatus'
          - type: 'null'
          default: null
        warnings:
          items:
            type: string
          type: array
      required:
      - product
      - consoles
      - default
      - offered
      - kept
      - settings
      - manifests
      title: Routing
      type: object
    RoutingConfigured:
      description: A product's routing settings changed.
      properties:
        product:
          type: string
        settings:
          $ref: '#/components/schemas/RoutingSettings'
      required:
      - product
      - settings
      title: RoutingConfigured
      type: object
    RoutingPlanFailed:
      description: A plan stopped at a step that failed. It is tried again at `retry_at`, if that could help.
      properties:
        product:
          type: string
        plan:
          type: integer
        consoles:
          items:
            maxLength: 128
            type: string
          type: array
        default:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        reason:
          type: string
        retry_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - product
      - plan
      - consoles
      - default
      - reason
      - retry_at
      title: RoutingPlanFailed
      type: object
    RoutingPlanned:
      description: A plan was handed to the deployer. It takes the place of any before it that was not applied.
      properties:
        product:
          type: string
        plan:
          type: integer
        consoles:
          items:
            maxLength: 128
            type: string
          type: array
        default:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
      required:
      - product
      - plan
      - consoles
      - default
      title: RoutingPlanned
      type: object
    RoutingSettings:
      properties:
        namespace:
          type: string
        host:
          maxLength: 256
          minLength: 1
          type: string
        name:
          type: string
        image:
          maxLength: 256
          minLength: 1
          type: string
        port:
          maximum: 65535
          minimum: 1
          type: integer
        paths:
          items:
            maxLength: 256
            minLength: 1
            type: string
          maxItems: 16
          minItems: 1
          type: array
        backend:
          default: istio
          enum:
          - istio
          - gateway-api
          type: string
        placement:
          anyOf:
          - oneOf:
            - $ref: '#/components/schemas/DirectoryPlacement'
            - $ref: '#/components/schemas/KubernetesPlacement'
            - $ref: '#/components/schemas/CustomPlacement'
          - type: 'null'
          default: null
        scheme:
          default: https
          enum:
          - https
          - http
          type: string
        list_path:
          default: /
          maxLength: 256
          minLength: 1
          type: string
        instance_path:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        pod:
          $ref: '#/components/schemas/Pod'
          default:
            replicas: 1
            env: {}
            env_from_secrets: []
            image_pull_secrets: []
            service_account: null
            resources:
              limits: {}
              requests: {}
            readiness:
              failure_threshold: 3
              initial_delay_seconds: 0
              path: null
              period_seconds: 10
              timeout_seconds: 1
            liveness: null
        legacy:
          anyOf:
          - $ref: '#/components/schemas/Legacy'
          - type: 'null'
          default: null
        ingress_gateway:
          anyOf:
          - $ref: '#/components/schemas/IngressGateway'
          - type: 'null'
          default: null
        openshift_route:
          default: false
          type: boolean
        parent_gateway:
          anyOf:
          - $ref: '#/components/schemas/ParentGateway'
          - type: 'null'
          default: null
        drain:
          default: PT10S
          maxLength: 64
          type: string
      required:
      - namespace
      - host
      - name
      - image
      - port
      title: RoutingSettings
      type: object
    SaveConfig:
      additionalProperties: false
      description: Add a revision to the chosen app version or, with no choice, start a new one from the latest.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        values:
          anyOf:
          - additionalProperties:
              type: string
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        value_files:
          anyOf:
          - additionalProperties:
              $ref: '#/components/schemas/ValueFile'
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        config_values:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        filename:
          default: config_values
          maxLength: 4096
          type: string
        kots_key:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        merge:
          default: true
          type: boolean
        expected_config_sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deploy:
          default: false
          type: boolean
        message:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      title: SaveConfig
      type: object
    ScheduleRemoval:
      additionalProperties: false
      description: Announce when a deprecated line leaves the list, and remove it then.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          maxLength: 128
          type: string
        at:
          format: date-time
          type: string
      required:
      - product
      - version
      - at
      title: ScheduleRemoval
      type: object
    SeenMigration:
      properties:
        id:
          maxLength: 256
          minLength: 1
          type: string
        done:
          type: boolean
        attempts:
          default: 1
          exclusiveMaximum: 2147483648
          minimum: 0
          type: integer
      required:
      - id
      - done
      title: SeenMigration
      type: object
    Selected:
      properties:
        matched:
          type: integer
        finished:
          type: boolean
      required:
      - matched
      - finished
      title: Selected
      type: object
    Sending:
      properties:
        paused:
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - paused
      title: Sending
      type: object
    SendingPaused:
      description: Nothing goes out to any destination.
      properties:
        reason:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - reason
      title: SendingPaused
      type: object
    SendingResumed:
      description: Messages go out again.
      properties: {}
      title: SendingResumed
      type: object
    ServiceStatus:
      properties:
        head:
          type: integer
        relay_lag:
          type: integer
        consumer_lag:
          additionalProperties:
            anyOf:
            - type: integer
            - type: 'null'
          type: object
        parked:
          type: integer
        held:
          type: integer
        paused:
          default: false
          type: boolean
      required:
      - head
      - relay_lag
      - consumer_lag
      - parked
      - held
      title: ServiceStatus
      type: object
    SetDestination:
      additionalProperties: false
      description: Add a destination, or replace the one of that name. What waits for it then goes to the new URL.
      properties:
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        url:
          maxLength: 4096
          type: string
        kinds:
          anyOf:
          - items:
              enum:
              - version-supported
              - version-deprecated
              - removal-scheduled
              - removal-reminder
              - removal-called-off
              - upgrade-scheduled
              - upgrade-missed
              - upgrade-forced
              - upgrade-blocked
              - upgrade-cancelled
              - upgrade-completed
              - upgrade-failed
              type: string
            maxItems: 32
            minItems: 1
            type: array
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - name
      - url
      title: SetDestination
      type: object
    SetFreeze:
      additionalProperties: false
      description: Start no upgrade from `start`, or now, until `end`. It replaces a freeze of the same name.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        instance:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        name:
          type: string
        start:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        end:
          format: date-time
          type: string
        reason:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - name
      - end
      title: SetFreeze
      type: object
    SetSupportedVersions:
      additionalProperties: false
      description: 'Replace the whole supported list, or refuse with every rule that the new one breaks.


        `dry_run` only checks the list. To learn which instances it would patch, force or block, and when, ask

        `GetForecast` with the same `versions`.'
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        versions:
          items:
            maxLength: 128
            type: string
          maxItems: 1000
          type: array
        dry_run:
          default: false
          type: boolean
        deprecated_since:
          anyOf:
          - additionalProperties:
              format: date-time
              type: string
            propertyNames:
              maxLength: 128
            type: object
          - type: 'null'
          default: null
        pause:
          anyOf:
          - items:
              maxLength: 128
              type: string
            maxItems: 1000
            type: array
          - type: 'null'
          default: null
      required:
      - product
      - versions
      title: SetSupportedVersions
      type: object
    Sighting:
      description: What a target holds under an instance's name. With no field set, it holds nothing.
      properties:
        uid:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        token:
          default: 0
          exclusiveMaximum: 4611686018427387904
          minimum: 0
          type: integer
        highest:
          default: 0
          exclusiveMaximum: 1073741824
          minimum: 0
          type: integer
        number:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        digest:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        migrations:
          items:
            $ref: '#/components/schemas/SeenMigration'
          maxItems: 5000
          type: array
        drift:
          items:
            maxLength: 4096
            type: string
          maxItems: 100
          type: array
      title: Sighting
      type: object
    Stage:
      properties:
        instance:
          type: string
        desired:
          anyOf:
          - type: integer
          - type: 'null'
        active:
          anyOf:
          - type: integer
          - type: 'null'
        state:
          anyOf:
          - enum:
            - pending
            - deploying
            - migrating
            - activating
            - active
            - retired
            - collected
            - failed
            - superseded
            type: string
          - type: 'null'
        degraded:
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
        location:
          anyOf:
          - type: string
          - type: 'null'
        previous:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        removing:
          default: false
          type: boolean
      required:
      - instance
      - desired
      - active
      - state
      - degraded
      - reason
      - location
      title: Stage
      type: object
    StageCreated:
      description: A new instance has its stage, with no StageVersion yet.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
      required:
      - product
      - instance
      - uid
      title: StageCreated
      type: object
    StageDegraded:
      description: A failure has left objects partly changed.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
      required:
      - product
      - instance
      - uid
      title: StageDegraded
      type: object
    StageRemoved:
      description: A leaving instance's stage is wound down.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        left:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - left
      title: StageRemoved
      type: object
    StageRepaired:
      description: A degraded stage runs one whole StageVersion again.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
      required:
      - product
      - instance
      - uid
      title: StageRepaired
      type: object
    StageVersion:
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
        adopted:
          type: boolean
        created_at:
          format: date-time
          type: string
        actor:
          type: string
        state:
          enum:
          - pending
          - deploying
          - migrating
          - activating
          - active
          - retired
          - collected
          - failed
          - superseded
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        deployment:
          anyOf:
          - $ref: '#/components/schemas/StepRecord'
          - type: 'null'
        migration:
          anyOf:
          - $ref: '#/components/schemas/StepRecord'
          - type: 'null'
        activation:
          anyOf:
          - $ref: '#/components/schemas/StepRecord'
          - type: 'null'
        usages:
          items:
            $ref: '#/components/schemas/Usage'
          type: array
        collected:
          default: false
          type: boolean
        migrations:
          items:
            $ref: '#/components/schemas/PlannedMigration'
          type: array
      required:
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - upgrade_id
      - adopted
      - created_at
      - actor
      - state
      - reason
      - deployment
      - migration
      - activation
      - usages
      title: StageVersion
      type: object
    StageVersionActivated:
      description: A StageVersion runs.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionActivated
      type: object
    StageVersionCollected:
      description: Nothing uses a StageVersion any more, and it can no longer be rolled back to.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        last_use:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionCollected
      type: object
    StageVersionCreated:
      description: A new StageVersion is the desired one.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionCreated
      type: object
    StageVersionFailed:
      description: A step failed, or stage refused the vector. What was active stays so.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        reason:
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - reason
      title: StageVersionFailed
      type: object
    StageVersionRetired:
      description: A newer StageVersion is active in this one's place.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionRetired
      type: object
    StageVersionRetried:
      description: A failed StageVersion is under way again.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionRetried
      type: object
    StageVersionSuperseded:
      description: A newer StageVersion was created before this one became active.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      title: StageVersionSuperseded
      type: object
    Stall:
      description: Instances that, when the forecast ends, have a step to take and no time for it.
      properties:
        status:
          enum:
          - onboarding
          - current
          - waiting
          - needs-config
          - upgrading
          - failed
          - blocked
          - removing
          type: string
        reason:
          type: string
        since:
          format: date-time
          type: string
        instances:
          type: integer
        examples:
          items:
            type: string
          type: array
      required:
      - status
      - reason
      - since
      - instances
      - examples
      title: Stall
      type: object
    Standing:
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        adopted:
          type: boolean
        placement:
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
        active:
          anyOf:
          - $ref: '#/components/schemas/Vector'
          - type: 'null'
        migrated:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - adopted
      - placement
      - active
      - migrated
      title: Standing
      type: object
    Step:
      properties:
        version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        automatic:
          type: boolean
        forced:
          type: boolean
      required:
      - version
      - kind
      - automatic
      - forced
      title: Step
      type: object
    StepRecord:
      description: A StageVersion's VectorDeployment, Migration or Activation.
      properties:
        state:
          enum:
          - pending
          - running
          - succeeded
          - exported
          - skipped
          - failed
          - stopped
          type: string
        attempts:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - state
      - attempts
      title: StepRecord
      type: object
    StoreRestored:
      description: The service's store was replaced by a backup. What it had logged after `last_kept` is void.
      properties:
        last_kept:
          type: integer
        taken_at:
          format: date-time
          type: string
      required:
      - last_kept
      - taken_at
      title: StoreRestored
      type: object
    SupportedVersion:
      properties:
        version:
          maxLength: 128
          type: string
        deprecated:
          type: boolean
        removable_from:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        removal_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        supported_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        deprecated_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        paused:
          default: false
          type: boolean
      required:
      - version
      - deprecated
      - removable_from
      - removal_at
      title: SupportedVersion
      type: object
    SupportedVersions:
      properties:
        product:
          type: string
        versions:
          items:
            $ref: '#/components/schemas/SupportedVersion'
          type: array
      required:
      - product
      - versions
      title: SupportedVersions
      type: object
    SupportedVersionsChanged:
      description: 'The last event of an update: the whole list as it now stands.'
      properties:
        product:
          type: string
        versions:
          items:
            $ref: '#/components/schemas/SupportedVersion'
          type: array
      required:
      - product
      - versions
      title: SupportedVersionsChanged
      type: object
    TargetCompared:
      description: An executor has looked at a target, and stage will do nothing that sets it back.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        finding:
          enum:
          - pending
          - same
          - ahead
          - behind
          - drifted
          - taken
          - unknown
          type: string
        active:
          anyOf:
          - type: integer
          - type: 'null'
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        found:
          anyOf:
          - $ref: '#/components/schemas/Sighting'
          - type: 'null'
          default: null
        differences:
          items:
            type: string
          type: array
      required:
      - product
      - instance
      - uid
      - finding
      - active
      - version
      title: TargetCompared
      type: object
    Token:
      properties:
        token_id:
          type: string
        name:
          type: string
        role:
          enum:
          - operator
          - customer
          type: string
        instances:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          maxProperties: 100
          type: object
        issued_by:
          type: string
        issued_at:
          format: date-time
          type: string
        expires_at:
          format: date-time
          type: string
      required:
      - token_id
      - name
      - role
      - instances
      - issued_by
      - issued_at
      - expires_at
      title: Token
      type: object
    TokenExpired:
      description: A token's time ran out.
      properties:
        token_id:
          type: string
        name:
          type: string
      required:
      - token_id
      - name
      title: TokenExpired
      type: object
    TokenIssued:
      description: Somebody may now sign in.
      properties:
        token_id:
          type: string
        name:
          type: string
        role:
          enum:
          - operator
          - customer
          type: string
        instances:
          additionalProperties:
            maxLength: 256
            minLength: 1
            type: string
          maxProperties: 100
          type: object
        issued_by:
          type: string
        issued_at:
          format: date-time
          type: string
        expires_at:
          format: date-time
          type: string
      required:
      - token_id
      - name
      - role
      - instances
      - issued_by
      - issued_at
      - expires_at
      title: TokenIssued
      type: object
    TokenRevoked:
      description: A token was ended early.
      properties:
        token_id:
          type: string
        name:
          type: string
      required:
      - token_id
      - name
      title: TokenRevoked
      type: object
    UpdateInstance:
      additionalProperties: false
      description: Change the fields that are given. `labels`, `settings` and `follows` are each replaced whole.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        window:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        auto_minor:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        hold:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        labels:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 64
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        settings:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 128
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        follows:
          anyOf:
          - items:
              type: string
            maxItems: 16
            type: array
          - type: 'null'
          default: null
        soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      title: UpdateInstance
      type: object
    UpdateInstances:
      additionalProperties: false
      description: Change the fields that are given, in every selected instance of a product.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        product:
          type: string
        version:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
        selector:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        status:
          anyOf:
          - items:
              enum:
              - onboarding
              - current
              - waiting
              - needs-config
              - upgrading
              - failed
              - blocked
              - removing
              type: string
            maxItems: 8
            minItems: 1
            type: array
          - type: 'null'
          default: null
        search:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        starts_with:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        forced_before:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        window:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        auto_minor:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        hold:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        add_labels:
          anyOf:
          - additionalProperties:
              maxLength: 4096
              type: string
            maxProperties: 64
            propertyNames:
              maxLength: 256
              minLength: 1
            type: object
          - type: 'null'
          default: null
        remove_labels:
          anyOf:
          - items:
              maxLength: 256
              minLength: 1
              type: string
            maxItems: 64
            type: array
          - type: 'null'
          default: null
        follows:
          anyOf:
          - items:
              type: string
            maxItems: 16
            type: array
          - type: 'null'
          default: null
        soak:
          anyOf:
          - maxLength: 64
            type: string
          - type: 'null'
          default: null
        dry_run:
          default: false
          type: boolean
      required:
      - product
      title: UpdateInstances
      type: object
    Upgrade:
      description: An upgrade that is scheduled or under way.
      properties:
        upgrade_id:
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          type: boolean
        manual:
          type: boolean
        started:
          type: boolean
        starts_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - upgrade_id
      - to_version
      - kind
      - forced
      - manual
      - started
      - starts_at
      title: Upgrade
      type: object
    UpgradeBlocked:
      description: An instance must leave its unsupported line, and cannot until somebody acts.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      title: UpgradeBlocked
      type: object
    UpgradeCancelled:
      description: An upgrade was withdrawn or overtaken.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      title: UpgradeCancelled
      type: object
    UpgradeCompleted:
      description: The new release is active.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      title: UpgradeCompleted
      type: object
    UpgradeFailed:
      description: The new release did not become active, and the instance is on hold.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      title: UpgradeFailed
      type: object
    UpgradeGraph:
      properties:
        product:
          type: string
        instance:
          type: string
        versions:
          items:
            $ref: '#/components/schemas/GraphVersion'
          type: array
        steps:
          items:
            $ref: '#/components/schemas/GraphStep'
          type: array
        recommended:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
        forced_upgrade_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - product
      - instance
      - versions
      - steps
      - recommended
      - forced_upgrade_at
      title: UpgradeGraph
      type: object
    UpgradeScheduled:
      description: An upgrade will start at a known time. If that changes, this comes again with the same `upgrade_id`.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        at:
          format: date-time
          type: string
        manual:
          default: false
          type: boolean
        may_wait:
          default: false
          type: boolean
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      - at
      title: UpgradeScheduled
      type: object
    UpgradeStarted:
      description: config is to deploy the new release. Exactly one outcome follows.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        upgrade_id:
          type: string
        from_version:
          maxLength: 128
          type: string
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          default: false
          type: boolean
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - uid
      - upgrade_id
      - from_version
      - to_version
      - kind
      title: UpgradeStarted
      type: object
    UploadVersion:
      additionalProperties: false
      description: Save the `config.yaml` of a downloaded archive.
      properties:
        id:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        actor:
          anyOf:
          - maxLength: 256
            minLength: 1
            type: string
          - type: 'null'
          default: null
        instance:
          type: string
        sequence:
          anyOf:
          - exclusiveMaximum: 2147483648
            minimum: 0
            type: integer
          - type: 'null'
          default: null
        deployed:
          default: false
          type: boolean
        files:
          additionalProperties:
            anyOf:
            - type: string
            - properties:
                base64:
                  type: string
              required:
              - base64
              type: object
          propertyNames:
            maxLength: 4096
          type: object
        kots_key:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
        deploy:
          default: false
          type: boolean
        message:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
      required:
      - instance
      - files
      title: UploadVersion
      type: object
    Usage:
      properties:
        owner:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        expires_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - owner
      - reason
      - expires_at
      title: Usage
      type: object
    UsageAcquired:
      description: A usage was added or renewed. Those that follow from a StageVersion's state have no event.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        owner:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        expires_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - owner
      - reason
      - expires_at
      title: UsageAcquired
      type: object
    UsageReleased:
      description: A usage was given up, or has expired.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        owner:
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - owner
      title: UsageReleased
      type: object
    ValueFile:
      description: A value that comes as a file. A `file` item takes it as it is, and any other takes its text.
      properties:
        filename:
          default: ''
          maxLength: 4096
          type: string
        content:
          anyOf:
          - type: string
          - properties:
              base64:
                type: string
            required:
            - base64
            type: object
      required:
      - content
      title: ValueFile
      type: object
    Vector:
      properties:
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - version
      - sequence
      - config_sequence
      - digest
      title: Vector
      type: object
    VectorDeploymentChanged:
      description: A StageVersion's VectorDeployment was created, or has moved on.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        sequence:
          type: integer
        config_sequence:
          type: integer
        digest:
          anyOf:
          - type: string
          - type: 'null'
        number:
          type: integer
        purpose:
          enum:
          - install
          - upgrade
          - config
          - rollback
          - adoption
          type: string
        upgrade_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        state:
          enum:
          - pending
          - running
          - succeeded
          - exported
          - skipped
          - failed
          - stopped
          type: string
        attempts:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        version_state:
          enum:
          - pending
          - deploying
          - migrating
          - activating
          - active
          - retired
          - collected
          - failed
          - superseded
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - sequence
      - config_sequence
      - digest
      - number
      - purpose
      - state
      - attempts
      - version_state
      title: VectorDeploymentChanged
      type: object
    VersionDeprecated:
      description: A line is no longer the latest.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        removable_from:
          format: date-time
          type: string
      required:
      - product
      - version
      - removable_from
      title: VersionDeprecated
      type: object
    VersionOffered:
      description: A version above the instance's own is newly supported.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      - kind
      title: VersionOffered
      type: object
    VersionPaused:
      description: No more upgrades to a version start.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        reason:
          type: string
        automatic:
          type: boolean
      required:
      - product
      - version
      - reason
      - automatic
      title: VersionPaused
      type: object
    VersionRemoved:
      description: A line left the list.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: VersionRemoved
      type: object
    VersionResumed:
      description: Upgrades to a version go on.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
      required:
      - product
      - version
      title: VersionResumed
      type: object
    VersionSupported:
      description: A version joined the list, as a new line or in place of a lower patch.
      properties:
        product:
          type: string
        version:
          maxLength: 128
          type: string
        replaces:
          anyOf:
          - maxLength: 128
            type: string
          - type: 'null'
          default: null
      required:
      - product
      - version
      title: VersionSupported
      type: object
    Wave:
      description: All the upgrades of one sort to one version.
      properties:
        to_version:
          maxLength: 128
          type: string
        kind:
          enum:
          - patch
          - minor
          - major
          type: string
        forced:
          type: boolean
        instances:
          type: integer
        first:
          format: date-time
          type: string
        last:
          format: date-time
          type: string
      required:
      - to_version
      - kind
      - forced
      - instances
      - first
      - last
      title: Wave
      type: object
    WindowMissed:
      description: An upgrade to `version` did not start when announced. `act_by` is its new time, if it has one.
      properties:
        product:
          type: string
        instance:
          type: string
        uid:
          type: string
        version:
          maxLength: 128
          type: string
        running:
          maxLength: 128
          type: string
        meaning:
          type: string
        act_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
        upgrade_id:
          type: string
        missed_at:
          format: date-time
          type: string
        cause:
          enum:
          - outage
          - limit
          - not-ready
          type: string
      required:
      - product
      - instance
      - uid
      - version
      - running
      - meaning
      - upgrade_id
      - missed_at
      - cause
      title: WindowMissed
      type: object
    WindowPreview:
      properties:
        window:
          type: string
        openings:
          items:
            $ref: '#/components/schemas/Opening'
          type: array
      required:
      - window
      - openings
      title: WindowPreview
      type: object
    Work:
      properties:
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
        placement:
          oneOf:
          - $ref: '#/components/schemas/DirectoryPlacement'
          - $ref: '#/components/schemas/KubernetesPlacement'
          - $ref: '#/components/schemas/CustomPlacement'
        task:
          oneOf:
          - $ref: '#/components/schemas/Deploy'
          - $ref: '#/components/schemas/Migrate'
          - $ref: '#/components/schemas/Activate'
          - $ref: '#/components/schemas/Collect'
          - $ref: '#/components/schemas/Remove'
          - $ref: '#/components/schemas/Inspect'
          - $ref: '#/components/schemas/ApplyPlan'
        timeout_seconds:
          type: number
      required:
      - token
      - placement
      - task
      - timeout_seconds
      title: Work
      type: object
    WorkOffered:
      description: Work waits for an executor. `reason` says why, if one has put it off.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        target:
          type: string
        kind:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - product
      - instance
      - target
      - kind
      title: WorkOffered
      type: object
    WorkWithdrawn:
      description: Claimed work is no longer wanted. Its executor learns so from `ExtendLease`.
      properties:
        product:
          type: string
        instance:
          anyOf:
          - type: string
          - type: 'null'
        target:
          type: string
        kind:
          type: string
        token:
          exclusiveMaximum: 9223372036854775808
          minimum: 1
          type: integer
      required:
      - product
      - instance
      - target
      - kind
      - token
      title: WorkWithdrawn
      type: object
