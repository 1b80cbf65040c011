apiVersion: kots.io/v1beta1
kind: Config
metadata:
  name: shop
spec:
  groups:
    - name: shop
      title: Shop
      items:
        - name: shop_name
          title: Name on the storefront
          type: text
          default: Shop
        - name: replicas
          title: Web servers
          type: text
          default: "1"
          validation:
            regex:
              pattern: ^[1-9][0-9]?$
              message: Give a number from 1 to 99.
        - name: payment_key
          title: Secret key at the payment provider
          type: password
        - name: db_password
          title: Database password
          type: password
          hidden: true
          value: repl{{ RandomString 32 }}
        - name: currency
          title: Currency of new orders
          type: select_one
          default: EUR
          items:
            - {name: EUR, title: Euro}
            - {name: USD, title: US dollar}
